#include "app/workbench/charts/ChartBook.h"

#include "app/workbench/charts/SensorCharts.h"
#include "app/workbench/model/Workspace.h"
#include "core/scenario/Path.h"

namespace simwright {
namespace {

constexpr qsizetype mostPlacedSensors = 6;
/// A new chart of more channels than there are colours for curves is a map.
constexpr std::size_t mostInNewLineChart = 7;
/// Among more bands than this, one is too thin to read.
constexpr std::size_t mostLegibleBands = 12;
constexpr std::size_t mostAddedOneByOne = 500;
const QString passingId = QStringLiteral("selection");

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
    if (entry.kind == ChartKind::Lines && !present.empty() &&
        isProfile(present[0]->info()) != isProfile(channel.info()))
        return false;
    if (std::ranges::count(present, &channel) > 0)
        return true;
    const bool measuresOther = !present.empty() && !conversion(channel.unit, present[0]->unit);
    if (measuresOther && entry.kind == ChartKind::Map)
        return false;
    entry.channels.append(channel.name());
    if (measuresOther)
        entry.rightAxis.append(channel.name());
    return true;
}

} // namespace

ChartBook::ChartBook(Workspace& workspace) : workspace_(workspace), settledSensors_(sensorIds())
{
    connect(&workspace.document, &Document::replaced, this, [this] { settledSensors_ = sensorIds(); });
    connect(&workspace.selection, &Selection::changed, this, [this] {
        const QStringList sensors = selectedSensors();
        const QStringList selected = sensors.isEmpty() ? workspace_.selection.picks() : sensors;
        const QString watched = selected.size() == 1 ? selected.first() : QString();
        if (std::exchange(watched_, watched) != watched)
            emit selectionChanged();
    });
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

ChartEntry ChartBook::selectionChart(const Channels& channels) const
{
    return watched_.isEmpty() ? ChartEntry{} : overviewChart(watched_, channels);
}

QString ChartBook::showingSelection(const std::vector<ChartEntry>& entries, const Channels& channels) const
{
    const ChartEntry wanted = selectionChart(channels);
    const std::vector<const Channel*> needed = channels.matching(wanted.channels);
    for (const ChartEntry& entry : needed.empty() ? std::span<const ChartEntry>() : entries) {
        const std::vector<const Channel*> shown = channels.matching(entry.channels);
        const QSet<const Channel*> shownSet(shown.begin(), shown.end());
        const auto isShown = [&](const Channel* channel) { return shownSet.contains(channel); };
        bool isLegible =
            entry.kind == ChartKind::Map ? wanted.kind == ChartKind::Map : shown.size() <= mostInNewLineChart;
        if (namesStates(needed.front()->info()))
            isLegible =
                entry.kind == ChartKind::Map && shown.size() <= std::max(mostLegibleBands, needed.size());
        if (isLegible && std::ranges::all_of(needed, isShown))
            return entry.id;
    }
    return {};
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
            append(entries, {toId(spec.title).toLower(), spec.title, spec.channels, {}, {}, spec.kind});
    }
    return entries;
}

std::vector<ChartEntry> ChartBook::entries(const Channels& channels) const
{
    const QJsonArray own = workspace_.document.json()[paths::charts].toArray();
    std::vector<ChartEntry> found;
    for (qsizetype i = 0; i < own.size(); ++i)
        append(found, ChartEntry::fromJson(itemName(own[i], i), own[i]));

    QStringList settled;
    QStringList placed;
    const QSet<QString> known(settledSensors_.begin(), settledSensors_.end());
    for (const QString& id : sensorIds())
        (known.contains(id) ? settled : placed).append(joinPath(paths::sensors, id));
    if (own.isEmpty()) {
        const std::vector<ChartEntry> ofWorld = worldCharts(channels);
        // What a fleet does matters more than the readings of a few of its members.
        if (!ofWorld.empty())
            settled.removeIf([this](const QString& path) {
                return valueAt(workspace_.document.json(), joinPath(path, "mount")).toString().contains('*');
            });
        for (const auto& charts : {defaultSensorCharts(settled, channels), ofWorld}) {
            for (const ChartEntry& chart : charts)
                append(found, chart);
        }
    }
    for (const QString& path : placed.last(std::min(placed.size(), mostPlacedSensors))) {
        const ChartEntry chart = overviewChart(path, channels);
        if (!chart.channels.isEmpty() && !shows(found, channels.matching(chart.channels).front(), channels))
            append(found, chart);
    }

    ChartEntry passing = selectionChart(channels);
    if (!passing.channels.isEmpty() && showingSelection(found, channels).isEmpty()) {
        passing.id = passingId;
        passing.isPassing = true;
        append(found, passing);
        std::ranges::rotate(found, found.end() - 1);
    }
    return found;
}

void ChartBook::write(const QString& stepName, const std::vector<ChartEntry>& entries)
{
    if (!workspace_.document.isOpen())
        return;
    QJsonArray list;
    for (const ChartEntry& entry : entries) {
        if (!entry.isPassing)
            list.append(entry.toJson());
    }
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
    const std::vector<const Channel*> added = channels.matching(names);
    if (isNew && (added.size() > mostInNewLineChart || (!added.empty() && namesStates(added[0]->info())))) {
        append(all, {.channels = names, .kind = ChartKind::Map});
        write(tr("Add chart"), all);
        return;
    }
    if (isNew)
        append(all, {});
    all[target].isPassing = false;
    ChartEntry misfits;
    if (all[target].channels.isEmpty() && !added.empty() && namesStates(added[0]->info())) {
        all[target].channels = names;
        all[target].kind = ChartKind::Map;
    } else if (added.size() > mostAddedOneByOne) {
        misfits = {.channels = names, .kind = ChartKind::Map};
    } else {
        for (const Channel* channel : added) {
            if (!addTo(all[target], *channel, channels))
                addTo(misfits, *channel, channels);
        }
    }
    if (!misfits.channels.isEmpty())
        append(all, misfits);
    write(isNew ? tr("Add chart") : tr("Add to chart"), all);
}

void ChartBook::addSelectedSensors()
{
    const Channels channels(workspace_);
    std::vector<ChartEntry> all = entries(channels);
    for (const QString& path : selectedSensors())
        append(all, overviewChart(path, channels));
    write(tr("Chart sensor"), all);
}

void ChartBook::change(const QString& id, const QString& stepName,
                       const std::function<void(ChartEntry&)>& edit)
{
    std::vector<ChartEntry> all = entries(Channels(workspace_));
    if (const auto found = std::ranges::find(all, id, &ChartEntry::id); found != all.end()) {
        found->isPassing = false;
        edit(*found);
        write(stepName, all);
    }
}

void ChartBook::remove(const QString& id)
{
    std::vector<ChartEntry> all = entries(Channels(workspace_));
    if (!all.empty() && all.front().isPassing && all.front().id == id) {
        watched_.clear();
        emit selectionChanged();
        return;
    }
    // The chart that showed the selection must not come straight back as a passing one.
    if (showingSelection(all, Channels(workspace_)) == id)
        watched_.clear();
    std::erase_if(all, [&](const ChartEntry& entry) { return entry.id == id || entry.isPassing; });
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
