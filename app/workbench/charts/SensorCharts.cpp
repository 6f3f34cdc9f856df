#include "app/workbench/charts/SensorCharts.h"

#include "core/record/ItemStates.h"
#include "core/scenario/Path.h"

#include <QSet>

namespace simwright {
namespace {

/// Up to this many entries get a chart each.
constexpr qsizetype mostApart = 3;
constexpr qsizetype mostInOneChart = 6;

/// The first channel of each sensor at a path.
QStringList mainChannels(const QString& path, const Channels& channels)
{
    QStringList names;
    for (const Channel& channel : channels.all()) {
        if (channel.isMain && (channel.item == path || channel.entry == path))
            names.append(channel.name());
    }
    return names;
}

/// One pattern that takes in exactly these, so that the chart follows a row as it grows; or else the names.
QStringList asPattern(const QString& id, const QStringList& names, const Channels& channels)
{
    const QString& first = names.first();
    const QString pattern = first.left(id.size() + 1) + '*' + first.mid(first.indexOf('.', id.size()));
    const std::vector<const Channel*> matched = channels.matching(pattern);
    return std::ranges::equal(matched, names, {}, &Channel::name) ? QStringList{pattern} : names;
}

/// The same for names that differ anywhere in their middle.
QStringList asAnyPattern(const QStringList& names, const Channels& channels)
{
    QStringView start = names.first();
    QStringView end = names.first();
    for (const QString& name : names) {
        while (!name.startsWith(start))
            start.chop(1);
        while (!name.endsWith(end))
            end = end.sliced(1);
    }
    const QString pattern = start.toString() + '*' + end.toString();
    return std::ranges::equal(channels.matching(pattern), names, {}, &Channel::name) ? QStringList{pattern}
                                                                                     : names;
}

ChartEntry timelineChart(const QString& item, const QStringList& names, const Channels& channels)
{
    const QString title = partName(item).isEmpty() ? lastKey(item) : partName(item);
    return {.id = toId(title) + "_timeline",
            .title = title,
            .channels = names.size() > 1 ? asAnyPattern(names, channels) : names,
            .kind = ChartKind::Map};
}

} // namespace

ChartEntry traceChart(const QString& path, const Channels& channels)
{
    QStringList names = mainChannels(path, channels);
    if (names.isEmpty())
        return {};
    const QString title = names.size() == 1 ? channels.find(names.first())->sensor : lastKey(path);
    if (names.size() > mostInOneChart)
        names = {names.first(), names[names.size() / 2], names.last()};
    return {toId(title), title, names};
}

ChartEntry overviewChart(const QString& path, const Channels& channels)
{
    const QStringList names = mainChannels(path, channels);
    if (!names.isEmpty() && channels.find(names.first())->sensor.isEmpty())
        return timelineChart(path, names, channels);
    if (names.size() < 2 || isProfile(channels.find(names.first())->info()))
        return traceChart(path, channels);
    const QString id = lastKey(path);
    return {.id = id + "_map",
            .title = QObject::tr("%1 in space and time").arg(id),
            .channels = asPattern(id, names, channels),
            .kind = ChartKind::Map};
}

std::vector<ChartEntry> defaultSensorCharts(const QStringList& paths, const Channels& channels)
{
    // Later entries would only repeat what these show, and a layout may have thousands.
    constexpr qsizetype mostLookedAt = 24;
    std::vector<ChartEntry> charts;
    for (const QString& path : paths.mid(0, mostLookedAt)) {
        const ChartEntry trace = traceChart(path, channels);
        if (trace.channels.isEmpty())
            continue;
        const ChannelInfo& info = channels.find(trace.channels.first())->info();
        const auto alike = std::ranges::find_if(charts, [&](const ChartEntry& chart) {
            const ChannelInfo& other = channels.find(chart.channels.first())->info();
            return quantityOf(other) == quantityOf(info) && other.unit == info.unit &&
                   other.width == info.width;
        });
        if (paths.size() <= mostApart || (alike == charts.end() && std::ssize(charts) < mostApart)) {
            charts.push_back(trace);
        } else if (alike != charts.end() && info.width == 1 && trace.channels.size() == 1 &&
                   alike->channels.size() < mostInOneChart) {
            alike->channels += trace.channels;
            alike->title = QObject::tr("Sensors");
        }
    }
    QSet<QString> rows;
    for (const Channel& channel : channels.all()) {
        if (channel.isMain && channel.item != channel.entry)
            rows.insert(channel.entry);
    }
    const auto row = std::ranges::find_if(paths, [&](const QString& path) { return rows.contains(path); });
    if (row != paths.end()) {
        if (ChartEntry map = overviewChart(*row, channels); map.kind == ChartKind::Map)
            charts.push_back(std::move(map));
    }
    return charts;
}

} // namespace simwright
