#include "app/workbench/charts/MapComposer.h"

#include "app/workbench/charts/SpaceTimeMap.h"
#include "app/workbench/charts/Timeline.h"
#include "core/analysis/Pairing.h"
#include "core/analysis/Track.h"
#include "core/record/ItemStates.h"

namespace simwright {
namespace {

constexpr int mostBands = 2048;

/// Metres from the first, if three or more channels are those of sensors that stand apart in a line. It then
/// sorts the channels along that line.
std::optional<std::vector<double>> sortAlongLine(std::vector<const Channel*>& channels)
{
    const auto isOfLine = [&](const Channel* channel) {
        return channel->info().width == 1 && channel->place && channels[0]->place &&
               channel->place->carrier == channels[0]->place->carrier;
    };
    if (channels.size() < 3 || !std::ranges::all_of(channels, isOfLine))
        return std::nullopt;
    const auto offset = [start = channels[0]->place->position](const Channel* channel) {
        return channel->place->position - start;
    };
    const Vec3 span =
        offset(std::ranges::max(channels, {}, [&](auto* each) { return offset(each).length(); }));
    const auto along = [&](const Channel* channel) { return offset(channel).dot(span.normalized()); };
    std::vector<const Channel*> sorted = channels;
    std::ranges::stable_sort(sorted, {}, along);

    std::vector<double> metres;
    for (const Channel* channel : sorted) {
        const double place = along(channel) - along(sorted[0]);
        const bool isAside = offset(channel).cross(span.normalized()).length() > span.length() / 50;
        if (isAside || (!metres.empty() && place - metres.back() < 1e-3))
            return std::nullopt;
        metres.push_back(place);
    }
    channels = std::move(sorted);
    return metres;
}

/// Each band reaches half way to its neighbours.
void placeBands(std::vector<MapBand>& bands, const std::vector<double>& centres)
{
    const std::size_t last = bands.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const double below =
            last == 0 ? 1 : centres[std::max<std::size_t>(i, 1)] - centres[i > 0 ? i - 1 : 0];
        const double above = i == last ? below : centres[i + 1] - centres[i];
        bands[i].place = {centres[i] - below / 2, centres[i] + above / 2};
    }
}

QString bandName(const Channel& channel, int element)
{
    return isProfile(channel.info()) ? channel.name() + '[' + QString::number(element) + ']'
                                     : elementName(channel.name(), channel.info(), element);
}

/// Without the first and last parts that all share: "robots.a.state" and "robots.b.state" become "a" and "b".
void shortenNames(std::vector<Timeline::Band>& bands)
{
    const QString start = bands.front().name.section('.', 0, 0) + '.';
    const QString end = '.' + bands.front().name.section('.', -1);
    if (std::ranges::all_of(bands, [&](const auto& band) { return band.name.endsWith(end); }))
        std::ranges::for_each(bands, [&](auto& band) { band.name.chop(end.size()); });
    if (std::ranges::all_of(bands, [&](const auto& band) { return band.name.startsWith(start); }))
        std::ranges::for_each(bands, [&](auto& band) { band.name.remove(0, start.size()); });
}

} // namespace

ComposedMap composeTimeline(std::vector<const Channel*> channels)
{
    ComposedMap map;
    map.leftOut = static_cast<int>(
        std::erase_if(channels, [](const Channel* channel) { return !namesStates(channel->info()); }));
    sortByName(channels);
    std::vector<Timeline::Band> bands;
    bands.reserve(channels.size());
    for (const Channel* channel : channels)
        bands.push_back({channel->name(), channel->item, channel->placed});
    shortenNames(bands);
    map.data.frame.timeline = std::make_shared<const Timeline>(std::move(bands));
    map.data.frame.left.extent = map.data.frame.timeline->extent();
    return map;
}

ComposedMap composeMap(std::vector<const Channel*> channels, CurveMaker& maker)
{
    const Channel& first = *channels.front();
    ComposedMap map;
    int numbers = 0;
    map.leftOut = static_cast<int>(std::erase_if(channels, [&](const Channel* channel) {
        if (numbers >= mostBands || (channel->unit != first.unit && !conversion(channel->unit, first.unit)))
            return true;
        numbers += channel->info().width;
        return false;
    }));
    sortByName(channels);
    const std::optional<std::vector<double>> metres = sortAlongLine(channels);
    const ChannelInfo& info = first.info();
    const bool isArray = channels.size() == 1 && isProfile(info);
    const bool isFan = isArray && analysis::hasScanLayout(info) && info.scan.elevations.size() == 1 &&
                       info.scan.angleStep > 0;

    PlotMap frame{.namesBands = !metres && !isArray,
                  .lowIsBright = info.meaning == Meaning::Range || info.meaning == Meaning::Scan};
    std::vector<double> centres;
    const int stride = numbers / (2 * mostBands) + 1;
    for (const Channel* channel : channels) {
        PlacedSignal source = channel->placed;
        source.conversion = conversion(channel->unit, first.unit).value_or(Conversion{});
        if (channel->origin == Channel::Origin::Preview)
            source.signal = analysis::SignalBuilder(channel->info()).signal();
        for (int element = 0; element < channel->info().width; element += stride) {
            centres.push_back(isFan     ? degrees(info.scan.firstAngle + info.scan.angleStep * element)
                              : isArray ? element
                                        : static_cast<double>(centres.size()));
            frame.bands.push_back({bandName(*channel, element)});
            map.data.curves.push_back(maker.make({}, source, element));
        }
    }
    placeBands(frame.bands, metres.value_or(centres));

    map.data.frame.left = {metres    ? QObject::tr("Along (m)")
                           : isFan   ? QObject::tr("Angle (°)")
                           : isArray ? QObject::tr("Element")
                                     : QString(),
                           Extent{frame.bands.front().place.low, frame.bands.back().place.high}};
    const bool isOneQuantity = std::ranges::all_of(
        channels, [&](const Channel* channel) { return quantityOf(channel->info()) == quantityOf(info); });
    map.data.frame.right.title = axisTitle(isOneQuantity ? quantityOf(info) : QString(), first.unit);
    map.data.map = std::make_shared<SpaceTimeMap>(std::move(frame), map.data.curves);
    return map;
}

} // namespace simwright
