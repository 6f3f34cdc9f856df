#include "app/workbench/charts/ImagePlot.h"

#include <QObject>

namespace simwright {

bool isImage(const ChannelInfo& channel)
{
    return channel.meaning == Meaning::Image && channel.columns > 0 && channel.width % channel.columns == 0;
}

void showImage(PlotContent& content, const PlacedSignal& source, double seconds, QSizeF room)
{
    const ChannelInfo& info = source.signal->info();
    const int rows = info.width / info.columns;
    const std::optional<std::size_t> sample = source.indexAt(seconds);
    PlotMap map{.time = {0, static_cast<double>(info.columns)},
                .columns = info.columns,
                .lowIsBright = conversion(info.unit, "m").has_value()};
    map.cells.reserve(info.width);
    for (int up = 0; up < rows; ++up) {
        map.bands.push_back({source.name, {up + 0.0, up + 1.0}});
        for (int column = 0; column < info.columns; ++column) {
            const int pixel = (rows - 1 - up) * info.columns + column;
            map.cells.push_back(sample ? MapCell{source.valueAt(*sample, pixel), 0} : MapCell{});
            if (isValue(map.cells.back().reading))
                map.values.include(map.cells.back().reading);
        }
    }
    // A flat wall should have one colour, and not show the rounding of its numbers.
    constexpr double leastSpan = 0.01;
    if (!(lengthOf(map.values) > leastSpan)) {
        const double lone = map.values.low <= map.values.high ? map.values.low : 0.5;
        map.values = {lone - 0.5, lone + 0.5};
    }

    room = room.expandedTo({20, 20});
    const QSizeF shown = room.scaled(info.columns, rows, Qt::KeepAspectRatioByExpanding);
    const auto centred = [](double pixels, double span) {
        return Extent{(pixels - span) / 2, (pixels + span) / 2};
    };
    content.right = {content.left.title};
    content.x = {QObject::tr("Pixels across"), centred(info.columns, shown.width())};
    content.left = {QObject::tr("Pixels up"), centred(rows, shown.height())};
    content.map = std::make_shared<const PlotMap>(std::move(map));
}

} // namespace simwright
