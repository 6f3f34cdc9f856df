#include "app/workbench/charts/Timeline.h"

#include "app/workbench/charts/PlotMarks.h"
#include "app/workbench/style/Theme.h"
#include "core/record/ItemStates.h"
#include "core/record/RunRecord.h"

#include <QPainter>

namespace simwright {
namespace {

/// Lower bands have no gap between them.
constexpr double leastSpacedPx = 6;
/// A lone band does not fill a tall chart.
constexpr double highestBarPx = 40;

} // namespace

Timeline::Timeline(std::vector<Band> bands) : bands_(std::move(bands))
{
    const std::vector<ChannelState>* previous = nullptr;
    for (const Band& band : bands_) {
        const std::vector<ChannelState>& states = band.source.signal->info().states;
        if (const auto* earlier = std::exchange(previous, &states); earlier && *earlier == states)
            continue;
        for (const ChannelState& state : states) {
            const auto isSame = [&](const PlotLine& line) {
                return line.name == state.label && line.color == toQColor(state.color);
            };
            if (std::ranges::none_of(key_, isSame))
                key_.push_back({.name = state.label, .color = toQColor(state.color)});
        }
    }
}

const Timeline::Band* Timeline::bandAt(double y) const
{
    return y >= 0 && y < extent().high ? &bands_[bands_.size() - 1 - static_cast<std::size_t>(y)] : nullptr;
}

bool Timeline::hasSamples() const
{
    return std::ranges::any_of(bands_, [](const Band& band) { return band.source.signal->size() > 0; });
}

QString Timeline::describe(QPointF point) const
{
    const Band* band = bandAt(point.y());
    const std::size_t count = band ? band->source.countUpTo(point.x()) : 0;
    if (count == 0 || point.x() > band->source.heldUntil())
        return {};
    const PlacedSignal& source = band->source;
    const double value = source.signal->value(count - 1);
    const ChannelState* state = stateOf(source.signal->info(), value);
    if (!state)
        return {};
    std::size_t first = count - 1;
    while (first > 0 && source.signal->value(first - 1) == value)
        --first;
    std::size_t end = count;
    while (end < source.signal->size() && source.signal->value(end) == value)
        ++end;
    const double from = source.secondsAt(first);
    const double to = end < source.signal->size() ? source.secondsAt(end) : source.heldUntil();
    return QObject::tr("%1: %2, from %3 to %4 s (%5 s)")
        .arg(band->name, state->label, QString::number(from), QString::number(to),
             QString::number(to - from));
}

void Timeline::paintRow(const Band& band, const Extent& time, std::span<QRgb> pixels)
{
    const PlacedSignal& source = band.source;
    const std::size_t size = source.signal->size();
    if (size == 0)
        return;
    const double step = lengthOf(time) / static_cast<double>(pixels.size());
    // The first pixel whose middle is not before an instant.
    const auto pixelFrom = [&](double seconds) {
        return static_cast<std::size_t>(std::clamp(std::ceil((seconds - time.low) / step - 0.5), 0.0,
                                                   static_cast<double>(pixels.size())));
    };
    const std::size_t last = pixelFrom(source.heldUntil());
    std::size_t count = 0;
    for (std::size_t x = pixelFrom(source.secondsAt(0)); x < last;) {
        count = source.countUpTo(time.low + (static_cast<double>(x) + 0.5) * step, count);
        const std::size_t end =
            count < size ? std::clamp(pixelFrom(source.secondsAt(count)), x + 1, last) : last;
        if (const ChannelState* state =
                count > 0 ? stateOf(source.signal->info(), source.signal->value(count - 1)) : nullptr)
            std::ranges::fill(pixels.subspan(x, end - x), qPremultiply(toQColor(state->color).rgba()));
        x = end;
    }
}

QImage Timeline::pictureOf(const PlotScale& scale, QSize size) const
{
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    const Extent& down = *scale.content.left.extent;
    const double bandPx = scale.area.height() / lengthOf(down);
    const double barShare = bandPx < leastSpacedPx ? 1 : std::min(bandPx * 0.84, highestBarPx) / bandPx;
    const Band* painted = nullptr;
    for (int row = 0; row < picture.height(); ++row) {
        const double y = std::lerp(down.high, down.low, (row + 0.5) / picture.height());
        const Band* band = std::abs(y - std::floor(y) - 0.5) <= barShare / 2 ? bandAt(y) : nullptr;
        if (band && band == painted)
            std::copy_n(picture.constScanLine(row - 1), picture.bytesPerLine(), picture.scanLine(row));
        else if (band)
            paintRow(
                *band, *scale.content.x.extent,
                {reinterpret_cast<QRgb*>(picture.scanLine(row)), static_cast<std::size_t>(size.width())});
        painted = band;
    }
    return picture;
}

void Timeline::paint(QPainter& painter, const PlotScale& scale) const
{
    const QSize size = (scale.area.size() * std::max(1.0, painter.deviceTransform().m11())).toSize();
    if (size.isEmpty())
        return;
    const PlotContent& content = scale.content;
    const std::shared_ptr<const RunRecord>& record = bands_.front().source.record;
    const View view{content.x.extent->low,
                    content.x.extent->high,
                    content.left.extent->low,
                    content.left.extent->high,
                    static_cast<double>(size.width()),
                    static_cast<double>(size.height()),
                    record ? toSeconds(record->end()) : 0};
    if (std::exchange(pictured_, view) != view)
        picture_ = pictureOf(scale, size);
    painter.drawImage(scale.area, picture_);

    painter.setPen(QPen(themeColors().selection, 2));
    painter.setBrush(Qt::NoBrush);
    const double bandPx =
        std::clamp(scale.area.height() / lengthOf(*content.left.extent), 2.0, highestBarPx + 4);
    for (const std::size_t band : content.markedBands) {
        const double middle = scale.toPixel({0, centreOf(band)}).y();
        painter.drawRect(QRectF(scale.area.left() + 1, middle - bandPx / 2, scale.area.width() - 2, bandPx));
    }
}

} // namespace simwright
