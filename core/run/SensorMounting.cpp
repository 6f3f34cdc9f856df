// The half of SensorBank that turns the scenario's entries into mounted sensors.
#include "core/run/SensorBank.h"

#include "core/registry/Suggestion.h"
#include "core/run/AttachedLogs.h"
#include "core/scenario/Json.h"
#include "core/scenario/Path.h"
#include "core/scenario/ScenarioSchema.h"
#include "core/scenario/Validation.h"

#include <QRegularExpression>

namespace simwright {
namespace {

QString mountOf(const SensorEntry& entry)
{
    return entry.json["mount"].toString("default");
}

bool matches(const QString& pattern, const QString& name)
{
    const QString expression = QRegularExpression::escape(pattern).replace("\\*", ".*");
    return QRegularExpression(QRegularExpression::anchoredPattern(expression)).match(name).hasMatch();
}

/// The channels under their names in the store, followed by their true values.
std::vector<ChannelInfo> storedChannels(const SensorInfo& info)
{
    std::vector<ChannelInfo> stored;
    for (const QString& suffix : {QString(), truthSuffix}) {
        for (const ChannelInfo& channel : info.channels)
            stored.emplace_back(channel).name = info.id + '.' + channel.name + suffix;
    }
    return stored;
}

} // namespace

SensorBank::SensorBank(Surroundings surroundings)
    : around_(std::move(surroundings)), seed_(static_cast<std::uint64_t>(around_.settings.integer("seed")))
{
    const Registry& registry = around_.services.resources().registry();
    for (const QJsonValue sensor : around_.scenario.json[paths::sensors].toArray()) {
        const PluginInfo* plugin = registry.find(PluginKind::Sensor, sensor["type"].toString());
        if (!plugin)
            continue;
        sources_.push_back({sensor["id"].toString()});
        for (SensorEntry& entry : expandSensor(sensor.toObject())) {
            if (!entry.json["enabled"].toBool(true))
                continue;
            if (mountOf(entry).contains('*'))
                fleets_.push_back(wanted_.size());
            else
                wantedByMount_.emplace(mountOf(entry), wanted_.size());
            wanted_.push_back({std::move(entry), sources_.size() - 1, plugin});
        }
    }
}

void SensorBank::populate(const Mount& place, Time from)
{
    const auto put = [&](Wanted& wanted, bool isFleet) {
        wanted.placed = true;
        try {
            mount(wanted, place, isFleet, from);
        } catch (const InputError& error) {
            problems_.push_back(error.problem());
        }
    };
    for (auto [named, end] = wantedByMount_.equal_range(place.name); named != end; ++named)
        put(wanted_[named->second], false);
    for (const std::size_t index : fleets_) {
        if (matches(mountOf(wanted_[index].entry), place.name))
            put(wanted_[index], true);
    }
}

void SensorBank::checkMounts(const QStringList& mountNames)
{
    QSet<QString> reported;
    for (const Wanted& wanted : wanted_) {
        const QString name = mountOf(wanted.entry);
        const QString place = entryPath(wanted.entry.path) + ".mount";
        if (wanted.placed || reported.contains(place))
            continue;
        reported.insert(place);
        // A pattern may be meant for mounts that the world adds later.
        if (name.contains('*'))
            around_.services.warn({around_.scenario.source, place,
                                   QStringLiteral("no mount matches '%1' at the start").arg(name)});
        else
            problems_.push_back(
                {around_.scenario.source, place,
                 QStringLiteral("there is no mount '%1'").arg(name) + suggestion(name, mountNames)});
    }
}

void SensorBank::mount(const Wanted& wanted, const Mount& place, bool isFleet, Time from)
{
    const PluginInfo& plugin = *wanted.plugin;
    const QString id = isFleet ? wanted.entry.id + '@' + place.name : wanted.entry.id;
    const Settings settings = validate(merged(place.sensorDefaults, wanted.entry.json), plugin.schema,
                                       around_.scenario, entryPath(wanted.entry.path))
                                  .settings;
    if (ids_.contains(id))
        throw InputError(settings.problem("id", QStringLiteral("two sensors are called '%1'").arg(id)));

    Mounted sensor{&plugin,
                   plugin.guarded([&] { return plugin.as<SensorPlugin>().create(settings); }),
                   {place.body, place.offset * settings.pose()},
                   scheduleOf(settings),
                   fromSeconds(settings.number("latency_s")),
                   ErrorChain(std::make_shared<ErrorModel>(settings.group("errors")), seed_, id),
                   Random(seed_, "sensor/" + id),
                   wanted.source};
    SensorInfo info{static_cast<SensorId>(sensors_.size()), id, plugin.type, place.name, settings.pose()};
    plugin.guarded([&] {
        info.channels = sensor.sensor->channels();
        sensor.output = around_.outputs.addStream(storedChannels(info));
    });

    QStringList channelNames;
    sensor.offsets = {0};
    for (const ChannelInfo& channel : info.channels) {
        channelNames.append(id + '.' + channel.name);
        sensor.offsets.push_back(sensor.offsets.back() + static_cast<std::size_t>(channel.width));
        sensor.statistics.push_back(&sources_[wanted.source].statistics[channel.name]);
    }
    sensor.row.resize(2 * sensor.offsets.back());
    sensor.nextFiring = sensor.schedule.countUpTo(from - Time(1));

    if (around_.record) {
        Shapes fieldOfView = plugin.guarded([&] { return sensor.sensor->fieldOfView(); });
        sensor.needsTrace = fieldOfView.empty();
        around_.record->write([&](Catalog& catalog) {
            sensor.track = catalog.sensors.size();
            catalog.sensors.push_back({id,
                                       plugin.type,
                                       wanted.entry.path,
                                       {place.body, place.offset},
                                       info.pose,
                                       sensor.latency,
                                       std::move(fieldOfView),
                                       channelNames,
                                       place.level});
        });
    }
    ids_.insert(id);
    infos_.push_back(std::move(info));
    sensors_.push_back(std::move(sensor));
    setFault(infos_.back().handle, faultNamed(settings.group("errors").text("fault")), from);
    scheduleNext(sensors_.size() - 1);
}

Schedule SensorBank::scheduleOf(const Settings& settings) const
{
    const QString logId = settings.text("trigger_log");
    if (logId.isEmpty())
        return {settings.number("rate_hz"), fromSeconds(settings.number("phase_s"))};

    const std::optional<AttachedLog> attached = attachLog(around_.settings, logId, around_.services);
    if (!attached) {
        const QStringList known = itemNames(around_.settings.value(paths::logs).toArray());
        throw InputError(settings.problem("trigger_log", QStringLiteral("there is no log '%1'").arg(logId) +
                                                             suggestion(logId, known)));
    }
    const QStringList channels = attached->log->names();
    const QString name =
        settings.text("trigger_channel").isEmpty() ? channels.value(0) : settings.text("trigger_channel");
    const Series* series = attached->log->find(name);
    if (!series)
        throw InputError(
            settings.problem("trigger_channel", QStringLiteral("the log has no channel '%1'").arg(name) +
                                                    suggestion(name, channels)));
    return {attached->log, *series, attached->offset};
}

} // namespace simwright
