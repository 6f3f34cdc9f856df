#include "core/registry/HostProperties.h"

#include <simwright/Importer.h>
#include <simwright/Link.h>
#include <simwright/LogReader.h>
#include <simwright/Sensor.h>

#include <QRegularExpression>
#include <QSet>

namespace simwright {
namespace {

Schema operator+(Schema first, const Schema& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Property typeProperty()
{
    return prop::text("type", "", "The plugin, or kind of item, that reads the other settings.");
}

Schema itemHeader()
{
    return {idProperty(), typeProperty()};
}

Property faultProperty()
{
    return prop::choice("fault", faultNames,
                        "stuck repeats one reading, noise sends only outliers, dead sends nothing.");
}

Property channelErrors()
{
    return prop::table(
        "channels",
        {prop::text("channel", "", "A channel, or one number of it, as in position.x."),
         prop::number("bias", 0, "", "Added to each reading, in the channel's unit."),
         prop::number("noise_sd", 0, "", "Standard deviation of Gaussian noise.")
             .atLeast(0)
             .labelled("Noise SD"),
         prop::number("drift_sd", 0, "", "Standard deviation of a random walk after one second.")
             .atLeast(0)
             .labelled("Drift SD")},
        "Errors of single channels or axes. They come before those that all share.");
}

Property errorChain()
{
    return prop::group(
        "errors",
        {prop::number("bias", 0, "", "Added to each reading, in the channel's unit."),
         prop::number("scale", 1, "", "Multiplies each reading, before the bias."),
         prop::number("noise_sd", 0, "", "Standard deviation of Gaussian noise, in the channel's unit.")
             .atLeast(0)
             .labelled("Noise SD"),
         prop::number("noise_share", 0, "",
                      "Further noise that grows with the reading: its SD as a share of it.")
             .within(0, 10),
         prop::number("noise_exponent", 1, "", "That further noise grows with the reading to this power.")
             .within(0, 8),
         prop::number("drift_sd", 0, "",
                      "A random walk of the bias: its standard deviation after one second.")
             .atLeast(0)
             .labelled("Drift SD"),
         prop::number("short_share", 0, "",
                      "The share of values that fall between the least outlier and the target.")
             .within(0, 1),
         prop::number("long_share", 0, "",
                      "The share of values that fall between the target and the greatest outlier.")
             .within(0, 1),
         prop::number("no_return_share", 0, "", "The share of readings that give no return, however near.")
             .within(0, 1)
             .labelled("No-return share"),
         prop::number("no_return_far_share", 0, "", "The share of the others that give none far away.")
             .within(0, 1)
             .labelled("Far no-return share"),
         prop::number("no_return_range", 5, "", "The reading at which half of that far share is reached.")
             .labelled("No-return range"),
         prop::number("no_return_width", 0.5, "", "This much farther, 73% of it is reached.")
             .atLeast(1e-6)
             .labelled("No-return width"),
         prop::number("outlier_share", 0, "", "The share of readings replaced by a uniform value.")
             .within(0, 1),
         prop::number("outlier_min", 0, "", "The least outlier, in the channel's unit."),
         prop::number("outlier_max", 10, "", "The greatest outlier, in the channel's unit."),
         prop::number("dropout_share", 0, "", "The share of samples that are not sent.").within(0, 1),
         prop::number("quantum", 0, "", "Readings are rounded to multiples of this. 0 leaves them.")
             .atLeast(0),
         prop::choice("rounding", {"nearest", "up", "down"},
                      "Which multiple of the quantum a reading takes."),
         prop::flag("saturates", false, "Readings are held between two limits, as in a code of few bits."),
         prop::number("saturation_min", 0, "", "The least reading, in the channel's unit.")
             .shownIf("saturates", {true}),
         prop::number("saturation_max", 10, "", "The greatest reading, in the channel's unit.")
             .shownIf("saturates", {true}),
         channelErrors(),
         faultProperty(),
         prop::number("failure_share", 0, "", "The chance that it is dead from the start. The seed decides.")
             .within(0, 1)},
        "What happens to a reading between the sensor and its receiver.");
}

Property rowGroup()
{
    return prop::group(
        "row",
        {prop::vector("to", {0, 0, 0}, "m", "Where the row ends. It starts at the position.")
             .within(-1e8, 1e8),
         prop::number("spacing_m", 0, "m", "The distance between sensors. 0 spreads the count evenly.")
             .atLeast(0),
         prop::integer("count", 1, "How many sensors, from end to end.")
             .within(1, 100'000)
             .shownIf("spacing_m", {0}),
         prop::json("overrides", QJsonObject(), "Settings of single sensors, by their number in the row.")},
        "Makes this a row of like sensors, named ID_1, ID_2 and so on.");
}

Schema sensorSchema(const SensorPlugin& plugin)
{
    const Schema placement{
        prop::flag("enabled", true, "A disabled sensor stays in the layout and takes no part in a run."),
        prop::text("mount", "default", "Where it is fixed. With a *, one sensor goes on each matching mount.")
            .as(Role::Mount),
        prop::position(),
        prop::rotation(),
        rowGroup(),
        prop::number("rate_hz", 10, "Hz", "Samples a second.")
            .within(1e-6, 1e6)
            .shownIf("trigger_log", {""})};
    const Schema timing{
        prop::number("phase_s", 0, "s", "When it first fires.").within(0, 1e9).shownIf("trigger_log", {""}),
        prop::number("latency_s", 0, "s", "The delay until a reading arrives.").within(0, 1e6),
        prop::text("trigger_log", "", "Fire when this log has a sample, and not at a fixed rate.")
            .as(Role::Log),
        prop::text("trigger_channel", "", "The channel of that log. Empty takes its first."), errorChain()};
    return itemHeader() + placement + plugin.properties() + timing;
}

void overrideDefaults(Schema& schema, const QJsonObject& defaults)
{
    for (auto entry = defaults.begin(); entry != defaults.end(); ++entry) {
        const auto property = std::ranges::find(schema, entry.key(), &Property::key);
        if (property == schema.end())
            throw std::runtime_error("it gives a default for the unknown property '" +
                                     entry.key().toStdString() + "'");
        if (property->type == PropertyType::Group)
            overrideDefaults(property->children, entry.value().toObject());
        else
            property->defaultValue = entry.value();
    }
}

void checkSchema(const Schema& schema)
{
    static const QRegularExpression validKey("^[A-Za-z][A-Za-z0-9_]*$");
    QSet<QString> seen;
    for (const Property& property : schema) {
        const auto refuse = [&](const char* cause) {
            throw std::runtime_error("property '" + property.key.toStdString() + "' " + cause);
        };
        if (!validKey.match(property.key).hasMatch())
            refuse("needs a key of letters, digits and underscores");
        if (seen.contains(property.key))
            refuse("is declared twice, or is one of the host's");
        seen.insert(property.key);
        const double initial = property.defaultValue.toDouble();
        if (property.defaultValue.isDouble() && (initial < property.minimum || initial > property.maximum))
            refuse("has a default outside its range");
        if (property.type == PropertyType::Choice &&
            !property.choices.contains(property.defaultValue.toString()))
            refuse("has a default that is not among its choices");
        checkSchema(property.children);
    }
}

std::vector<ItemType> withHeader(std::vector<ItemType> types, const Schema& header)
{
    for (ItemType& type : types) {
        type.properties = header + type.properties;
        checkSchema(type.properties);
    }
    return types;
}

void describeWorld(PluginInfo& info, const WorldPlugin& world)
{
    info.schema = Schema{typeProperty()} + world.properties() +
                  Schema{prop::table("objects", itemHeader(), "What stands in the world.")};
    info.objectTypes = withHeader(world.objectTypes(), itemHeader());
    std::vector<ItemType> commands = world.commands();
    commands.push_back(
        {setFaultCommand,
         "Set sensor fault",
         "Breaks or mends a sensor.",
         {prop::text("sensor", "", "The id of a sensor, or of a whole row."), faultProperty()}});
    commands.push_back(
        {LinkHost::endRun().value("type").toString(), "End the run", "Ends the run where it stands."});
    const Property at = prop::number("at_s", 0, "s", "When it happens.").within(0, 1e9);
    info.commands = withHeader(std::move(commands), itemHeader() + Schema{at});
}

template <class Interface>
const Interface& implementing(const PluginInfo& info)
{
    const auto* typed = dynamic_cast<const Interface*>(info.plugin.get());
    if (!typed)
        throw std::runtime_error("its class is not a " + kindName(info.kind).toStdString() + " plugin");
    return *typed;
}

} // namespace

Property idProperty()
{
    return prop::text("id", "", "A name of letters, digits, _ and -, unique in its list.");
}

void describePlugin(PluginInfo& info)
{
    if (info.kind == PluginKind::World) {
        describeWorld(info, implementing<WorldPlugin>(info));
    } else if (info.kind == PluginKind::Sensor) {
        const auto& sensor = implementing<SensorPlugin>(info);
        info.schema = sensorSchema(sensor);
        overrideDefaults(info.schema, sensor.hostDefaults());
    } else if (info.kind == PluginKind::Strategy) {
        info.schema = itemHeader() + implementing<StrategyPlugin>(info).properties();
    } else if (info.kind == PluginKind::Log) {
        info.schema = implementing<LogReaderPlugin>(info).properties();
    } else {
        info.schema = implementing<ImporterPlugin>(info).properties();
    }
    checkSchema(info.schema);
}

} // namespace simwright
