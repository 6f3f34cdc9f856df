#include "app/workbench/charts/ChartBook.h"

#include "app/workbench/model/Workspace.h"
#include "core/scenario/Path.h"
#include "core/scenario/SensorRows.h"

namespace simwright {
namespace {

constexpr qsizetype mostDefaultSensors = 6;
constexpr qsizetype mostRowMembers = 7;

void append(std::vector<ChartEntry>& entries, ChartEntry entry)
{
    QStringList taken;
    for (const ChartEntry& other : entries)
        taken.append(other.id);
    if (entry.id.isEmpty() || taken.contains(entry.id))
        entry.id = freshId("chart", taken);
    entries.push_back(std::move(entry));
}

bool shows(const std::vector<ChartEntry>& entries, const Channel* channel, const Channels& channels)
{
    return std::ranges::any_of(entries, [&](const ChartEntry& entry) {
        return std::ranges::count(channels.matching(entry.channels), channel) > 0;
    });
}

/// False if the chart is of another kind. A channel that measures something else goes on the second Y axis.
bool addTo(ChartEntry& entry, const Channel& channel, const Channels& channels)
{
    const std::vector<const Channel*> present = channels.matching(entry.channels);
    if (!present.empty() && isProfile(present[0]->info()) != isProfile(channel.info()))
        return false;
    if (std::ranges::count(present, &channel) > 0)
        return true;
    entry.channels.append(channel.name());
    if (!present.empty() && !conversion(channel.unit, present[0]->unit))
        entry.rightAxis.append(channel.name());
    return true;
}

} // namespace

ChartEntry ChartEntry::fromJson(const QString& id, const QJsonValue& json)
{
    return {id, json["title"].toString(), json["channels"].toVariant().toStringList(),
            json["right_axis"].toVariant().toStringList(), json["x"].toString()};
}

QJsonObject ChartEntry::toJson() const
{
    QJsonObject json{{"id", id}, {"channels", QJsonArray::fromStringList(channels)}};
    if (!title.isEmpty())
        json["title"] = title;
    if (!rightAxis.isEmpty())
        json["right_axis"] = QJsonArray::fromStringList(rightAxis);
    if (!x.isEmpty())
        json["x"] = x;
    return json;
}

ChartBook::ChartBook(Workspace& workspace) : workspace_(workspace), settledSensors_(sensorIds())
{
    connect(&workspace.document, &Document::replaced, this, [this] { settledSensors_ = sensorIds(); });
}

QStringList ChartBook::sensorIds() const
{
    return itemNames(workspace_.document.json()[paths::sensors].toArray());
}

QStringList ChartBook::selectedSensors() const
{
    QStringList selected = workspace_.selection.items();
    selected.removeIf([](const QString& path) { return !path.startsWith(paths::sensors + '.'); });
    return selected;
}

ChartEntry ChartBook::sensorChart(const QString& path) const
{
    ChartEntry entry{lastKey(entryPath(path)), lastKey(entryPath(path))};
    // A world may add its mounts only during the run.
    for (const auto& record : {workspace_.stage.preview().record, workspace_.run.record()}) {
        if (!record || !entry.channels.isEmpty())
            continue;
        record->read([&](const Catalog& catalog) {
            for (const SensorTrack& sensor : catalog.sensors) {
                if (entry.channels.size() < mostRowMembers && !sensor.channels.isEmpty() &&
                    (sensor.item == path || entryPath(sensor.item) == path))
                    entry.channels.append(sensor.channels.first());
            }
        });
    }
    return entry;
}

std::vector<ChartEntry> ChartBook::worldCharts(const Channels& channels) const
{
    const Document& document = workspace_.document;
    const PluginInfo* world =
        document.registry().find(PluginKind::World, valueAt(document.json(), "world.type").toString());
    std::vector<ChartSpec> specs;
    try {
        if (world)
            specs = world->guarded([&] { return world->as<WorldPlugin>().defaultCharts(); });
    } catch (const std::exception& error) {
        // Not among the problems: it would be listed again at every refresh.
        return {{"world", QString::fromUtf8(error.what())}};
    }
    std::vector<ChartEntry> entries;
    for (const ChartSpec& spec : specs) {
        if (!channels.matching(spec.channels).empty())
            append(entries, {toId(spec.title).toLower(), spec.title, spec.channels});
    }
    return entries;
}

std::vector<ChartEntry> ChartBook::entries(const Channels& channels) const
{
    const QJsonArray own = workspace_.document.json()[paths::charts].toArray();
    std::vector<ChartEntry> found;
    for (qsizetype i = 0; i < own.size(); ++i)
        append(found, ChartEntry::fromJson(itemName(own[i], i), own[i]));

    const QStringList sensors = sensorIds();
    QStringList wanted = own.isEmpty() ? sensors.mid(0, mostDefaultSensors) : QStringList();
    const QSet<QString> settled(settledSensors_.begin(), settledSensors_.end());
    QStringList placed = sensors;
    placed.removeIf([&](const QString& id) { return settled.contains(id); });
    wanted += placed.last(std::min(placed.size(), mostDefaultSensors));
    for (const QString& id : wanted) {
        const ChartEntry chart = sensorChart(joinPath(paths::sensors, id));
        if (!chart.channels.isEmpty() && !shows(found, channels.find(chart.channels.first()), channels))
            append(found, chart);
    }
    if (own.isEmpty()) {
        for (const ChartEntry& chart : worldCharts(channels))
            append(found, chart);
    }
    return found;
}

void ChartBook::write(const QString& stepName, const std::vector<ChartEntry>& entries)
{
    if (!workspace_.document.isOpen())
        return;
    QJsonArray list;
    for (const ChartEntry& entry : entries)
        list.append(entry.toJson());
    settledSensors_ = sensorIds();
    workspace_.document.edit(stepName,
                             {{paths::charts, list.isEmpty() ? QJsonValue(QJsonValue::Undefined) : list}});
}

void ChartBook::addChannels(const QString& id, const QStringList& names)
{
    const Channels channels(workspace_);
    std::vector<ChartEntry> all = entries(channels);
    const auto target = static_cast<std::size_t>(std::ranges::find(all, id, &ChartEntry::id) - all.begin());
    const bool isNew = target == all.size();
    if (isNew)
        append(all, {});
    ChartEntry misfits;
    for (const Channel* channel : channels.matching(names)) {
        if (!addTo(all[target], *channel, channels))
            addTo(misfits, *channel, channels);
    }
    if (!misfits.channels.isEmpty())
        append(all, misfits);
    write(isNew ? tr("Add chart") : tr("Add to chart"), all);
}

void ChartBook::addSelectedSensors()
{
    std::vector<ChartEntry> all = entries(Channels(workspace_));
    for (const QString& path : selectedSensors())
        append(all, sensorChart(path));
    write(tr("Chart sensor"), all);
}

void ChartBook::change(const QString& id, const QString& stepName,
                       const std::function<void(ChartEntry&)>& edit)
{
    std::vector<ChartEntry> all = entries(Channels(workspace_));
    if (const auto found = std::ranges::find(all, id, &ChartEntry::id); found != all.end()) {
        edit(*found);
        write(stepName, all);
    }
}

void ChartBook::remove(const QString& id)
{
    std::vector<ChartEntry> all = entries(Channels(workspace_));
    std::erase_if(all, [&](const ChartEntry& entry) { return entry.id == id; });
    // With no chart at all, the defaults would come back.
    if (all.empty())
        append(all, {});
    write(tr("Remove chart"), all);
}

void ChartBook::restoreDefaults()
{
    write(tr("Restore default charts"), {});
}

} // namespace simwright
