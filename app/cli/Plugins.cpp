#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "core/registry/Suggestion.h"
#include "core/scenario/Json.h"
#include "core/scenario/Preset.h"

namespace simwright::cli {
namespace {

const QStringList typeNames{"flag",  "integer", "number", "text",  "choice", "file",
                            "color", "vector",  "points", "group", "table",  "json"};

QJsonArray describe(const Schema& schema)
{
    QJsonArray list;
    for (const Property& property : schema) {
        QJsonObject json{{"key", property.key},
                         {"type", typeNames[static_cast<int>(property.type)]},
                         {"default", property.defaultValue},
                         {"unit", property.unit},
                         {"help", property.help}};
        if (std::isfinite(property.minimum))
            json["min"] = property.minimum;
        if (std::isfinite(property.maximum))
            json["max"] = property.maximum;
        if (!property.choices.isEmpty())
            json["choices"] = QJsonArray::fromStringList(property.choices);
        if (!property.children.empty())
            json["properties"] = describe(property.children);
        list.append(json);
    }
    return list;
}

QJsonArray describe(const std::vector<ItemType>& types)
{
    QJsonArray list;
    for (const ItemType& type : types)
        list.append(
            QJsonObject{{"type", type.type}, {"help", type.help}, {"properties", describe(type.properties)}});
    return list;
}

QJsonObject describe(const PluginInfo& plugin, bool inFull)
{
    QJsonObject json{{"kind", kindName(plugin.kind)}, {"type", plugin.type},
                     {"label", plugin.label},         {"description", plugin.description},
                     {"version", plugin.version},     {"file", plugin.file}};
    if (!plugin.contract.isEmpty())
        json["contract"] = plugin.contract;
    if (!plugin.refusal.isEmpty()) {
        json["reason"] = plugin.refusal;
    } else if (inFull) {
        json["properties"] = describe(plugin.schema);
        if (plugin.kind == PluginKind::World) {
            json["objects"] = describe(plugin.objectTypes);
            json["commands"] = describe(plugin.commands);
        }
    }
    return json;
}

void addRows(const Schema& schema, const QString& parent, std::vector<QStringList>& rows)
{
    for (const Property& property : schema) {
        const QString key = joinPath(parent, property.key);
        QString help = property.help;
        if (!property.choices.isEmpty())
            help += " One of: " + property.choices.join(", ") + '.';
        if (std::isfinite(property.minimum) && property.type != PropertyType::Vector)
            help += " From " + shortNumber(property.minimum) +
                    (std::isfinite(property.maximum) ? " to " + shortNumber(property.maximum) : "") + '.';
        rows.push_back({"  " + key, property.children.empty() ? compactJson(property.defaultValue) : "",
                        property.unit, help});
        addRows(property.children, property.type == PropertyType::Table ? key + "[]" : key, rows);
    }
}

void printSection(const QString& title, const Schema& schema)
{
    printLine(title);
    std::vector<QStringList> rows;
    addRows(schema, {}, rows);
    printTable(rows);
    printLine({});
}

void printInFull(const PluginInfo& plugin)
{
    printSection(QStringLiteral("%1 %2: %3").arg(kindName(plugin.kind), plugin.type, plugin.description),
                 plugin.schema);
    for (const ItemType& type : plugin.objectTypes)
        printSection(QStringLiteral("object %1: %2").arg(type.type, type.help), type.properties);
    for (const ItemType& type : plugin.commands)
        printSection(QStringLiteral("command %1: %2").arg(type.type, type.help), type.properties);
}

QJsonArray describe(const std::vector<Preset>& presets)
{
    QJsonArray list;
    for (const Preset& preset : presets)
        list.append(QJsonObject{{"name", preset.name},
                                {"type", preset.type},
                                {"description", preset.description},
                                {"settings", preset.settings},
                                {"file", preset.file}});
    return list;
}

void printPresets(const PresetList& list)
{
    std::vector<QStringList> rows;
    for (const Preset& preset : list.presets)
        rows.push_back({"  " + preset.name, preset.type, preset.description});
    if (!rows.empty())
        printLine("Presets, for --set sensors.ID.preset=NAME:");
    printTable(rows);
    for (const Problem& problem : list.refused)
        printLine("refused " + problem.text());
}

} // namespace

ExitStatus listPlugins(const Context& context, const QString& type)
{
    std::vector<const PluginInfo*> usable;
    std::vector<const PluginInfo*> refused;
    QStringList types;
    for (const PluginInfo& plugin : context.resources.registry().all()) {
        types.append(plugin.type);
        if (type.isEmpty() || plugin.type == type)
            (plugin.refusal.isEmpty() ? usable : refused).push_back(&plugin);
    }
    if (!type.isEmpty() && usable.empty()) {
        if (!refused.empty())
            throw InputError(refused[0]->file, {}, "the plugin was refused: " + refused[0]->refusal);
        throw InputError({}, {},
                         QStringLiteral("there is no plugin '%1'").arg(type) + suggestion(type, types));
    }
    std::ranges::stable_sort(usable, {},
                             [](const PluginInfo* plugin) { return std::pair(plugin->kind, plugin->type); });
    PresetList presets = listPresets(context.resources.registry());
    if (!type.isEmpty()) {
        std::erase_if(presets.presets, [&](const Preset& preset) { return preset.type != type; });
        presets.refused.clear();
    }

    if (context.json) {
        const auto describeAll = [&](const std::vector<const PluginInfo*>& plugins) {
            QJsonArray list;
            for (const PluginInfo* plugin : plugins)
                list.append(describe(*plugin, !type.isEmpty()));
            return list;
        };
        printJson({{"plugins", describeAll(usable)},
                   {"refused", describeAll(refused)},
                   {"presets", describe(presets.presets)},
                   {"refused_presets", problemTexts(presets.refused)}});
        return Done;
    }
    std::vector<QStringList> rows;
    for (const PluginInfo* plugin : usable) {
        if (type.isEmpty())
            rows.push_back({kindName(plugin->kind), plugin->type, plugin->version, plugin->description});
        else
            printInFull(*plugin);
    }
    printTable(rows);
    for (const PluginInfo* plugin : refused)
        printLine(QStringLiteral("refused %1: %2").arg(plugin->file, plugin->refusal));
    printPresets(presets);
    return Done;
}

} // namespace simwright::cli
