#include "app/workbench/studies/Axes.h"

#include "app/workbench/forms/Field.h"
#include "core/scenario/Assignment.h"
#include "core/scenario/Path.h"
#include "core/scenario/ScenarioSchema.h"
#include "core/scenario/SensorRows.h"
#include "core/scenario/Validation.h"
#include "core/study/Axis.h"
#include "core/study/report/StudyResults.h"

#include <QRegularExpression>

namespace simwright {
namespace {

constexpr qsizetype mostPaths = 5000;
constexpr std::size_t mostValuesShown = 12;
constexpr int usualCount = 5;

void addPaths(const ScenarioSchema& schema, const Schema& members, const QJsonObject& object,
              const QString& parent, QStringList& paths)
{
    static const QStringList unvaried{"id",   "name",   "description", "format",
                                      "seed", "charts", "plans",       "checks"};
    for (const Property& property : members) {
        if (paths.size() >= mostPaths || unvaried.contains(property.key) ||
            (property.key == "row" && !isRow(object)))
            continue;
        const QString path = joinPath(parent, property.key);
        const QJsonValue value = object[property.key];
        const auto descend = [&](const QJsonValue& item, const QString& itemPath) {
            if (const Schema* inner = schema.members(property, path, item.toObject()))
                addPaths(schema, *inner, item.toObject(), itemPath, paths);
        };
        if (property.type == PropertyType::Group) {
            descend(value, path);
        } else if (property.type == PropertyType::Table && findProperty(property.children, "id")) {
            const QStringList names = itemNames(value.toArray());
            for (qsizetype i = 0; i < names.size(); ++i)
                descend(value[i], joinPath(path, names[i]));
        } else {
            paths.append(path);
            for (int i = 0;
                 property.type == PropertyType::Vector && i < property.defaultValue.toArray().size(); ++i)
                paths.append(joinPath(path, QString::number(i)));
        }
    }
}

QJsonObject proposedRange(const VariedSetting& setting)
{
    const Property& property = setting.property;
    const double own = setting.value.toDouble();
    const double room = property.maximum - property.minimum;
    const double reach = own != 0 ? std::abs(own) / 2 : std::min(1.0, room / 5);
    const auto tidy = [](double number) { return QString::number(number, 'g', 6).toDouble(); };
    double from = tidy(own - reach);
    double to = tidy(own + reach);
    QJsonObject range;
    if (property.type == PropertyType::Integer) {
        from = std::floor(from);
        to = std::max(std::ceil(to), own + 2);
        if (to - from > 2 * usualCount)
            range["count"] = usualCount;
    }
    range["from"] = std::max(from, property.minimum);
    range["to"] = std::min(to, property.maximum);
    return range;
}

} // namespace

bool VariedSetting::isNumber() const
{
    return property.type == PropertyType::Number || property.type == PropertyType::Integer;
}

QJsonArray VariedSetting::choices() const
{
    return property.type == PropertyType::Flag ? QJsonArray{false, true}
                                               : QJsonArray::fromStringList(property.choices);
}

VariedSetting settingAt(const QString& pattern, const Scenario& scenario, const Registry& registry)
{
    if (pattern == "scenario")
        return {prop::file(pattern, QObject::tr("Whole scenario files."))};
    if (pattern.isEmpty())
        throw InputError({}, {}, QObject::tr("Choose a setting. Type any part of its path to find it."));
    const QString path = study::matchingPaths(scenario.json, pattern).first();
    const ScenarioSchema schema(registry, scenario.json);
    const ScenarioSchema::Place place = schema.locate(path);
    VariedSetting setting{*place.property, study::effectiveValue(scenario, path, registry)};
    if (const QString list = parentPath(parentPath(path));
        lastKey(path) == "type" && ScenarioSchema::isTyped(list)) {
        setting.property.type = PropertyType::Choice;
        for (const ItemType& type : schema.types(list))
            setting.property.choices.append(type.type);
    } else if (place.inside) {
        // The overrides of a row hold the properties of the row itself.
        const QString key = path.section('.', 5);
        if (path.section('.', 2, 3) == "row.overrides" && !key.isEmpty()) {
            const QJsonValue own = setting.value;
            setting = settingAt(joinPath(path.section('.', 0, 1), key), scenario, registry);
            setting.value = own.isUndefined() ? setting.value : own;
        } else {
            setting.property.type = setting.value.isDouble() ? PropertyType::Number : PropertyType::Json;
        }
    }
    return setting;
}

QStringList variablePaths(const Scenario& scenario, const Registry& registry)
{
    QStringList paths;
    addPaths({registry, scenario.json}, ScenarioSchema::root(), scenario.json, {}, paths);
    return paths << "scenario";
}

QJsonObject proposedValues(const VariedSetting& setting)
{
    if (setting.isNumber())
        return proposedRange(setting);
    if (!setting.choices().isEmpty())
        return {{"values", setting.choices()}};
    return {{"values", cellText(setting.value).isEmpty() ? QJsonArray() : QJsonArray{setting.value}}};
}

QJsonArray valuesFromText(const QString& text, const VariedSetting& setting, bool isPercent)
{
    // A comma between digits could be either a decimal comma or a separator.
    static const QRegularExpression numberSeparator(R"([\s;]+|,(?!\d))");
    const bool isNumeric = isPercent || setting.isNumber();
    QJsonArray values;
    for (const QString& part : isNumeric ? text.split(numberSeparator) : text.split('\n')) {
        if (part.trimmed().isEmpty())
            continue;
        if (isNumeric && part.contains(','))
            throw InputError(
                {}, {}, QObject::tr("'%1': put a space between values, and a point in a decimal").arg(part));
        const QJsonValue value =
            isNumeric ? numberFromText(part) : valueFromText(part.trimmed(), &setting.property);
        if (const QString cause = isPercent ? QString() : whyInvalid(setting.property, value);
            !cause.isEmpty())
            throw InputError({}, part.trimmed(), cause);
        values.append(value);
    }
    return values;
}

QString valuesPreview(const QJsonObject& entry, const Scenario& scenario, const Registry& registry)
{
    if (entry.contains("values") && entry["values"].toArray().isEmpty())
        throw InputError({}, {}, QObject::tr("Give at least one value."));
    study::Axis axis(validate(entry, study::Axis::properties(), {}, {}).orThrow());
    axis.bind(scenario, registry);
    const VariedSetting setting = settingAt(entry["path"].toString(), scenario, registry);
    for (const char* end : {"from", "to"}) {
        if (!axis.isRange() || entry["percent"].toBool())
            break;
        if (const QString cause = whyInvalid(setting.property, entry[end]); !cause.isEmpty())
            throw InputError({}, end, cause);
    }
    QStringList texts;
    for (std::size_t level = 0; level < std::min(axis.levels(), mostValuesShown); ++level) {
        study::Variant variant;
        axis.applyLevel(level, variant);
        texts.append(study::shortText(variant.parameters.value(axis.name())).left(40));
    }
    const QString list = texts.join(", ") + (axis.levels() > mostValuesShown ? ", …" : "");
    if (axis.isContinuous())
        return QObject::tr("A grid takes %1. Samples and optimisers take any value between.").arg(list);
    return axis.levels() == 1 ? QObject::tr("One value: %1").arg(list)
                              : QObject::tr("%1 values: %2").arg(QString::number(axis.levels()), list);
}

QString axisName(const QJsonValue& axis)
{
    const QString name = axis["name"].toString();
    return name.isEmpty() ? axis["path"].toString("case") : name;
}

QString axisSummary(const QJsonValue& axis)
{
    QStringList parts;
    for (const QJsonValue value : axis["values"].toArray())
        parts.append(study::shortText(value));
    for (const QJsonValue each : axis["cases"].toArray())
        parts.append(each["name"].toString(QString::number(parts.size() + 1)));
    QString text = parts.join(", ");
    if (parts.isEmpty())
        text = QObject::tr("%1 to %2").arg(cellText(axis["from"]), cellText(axis["to"]));
    if (axis["percent"].toBool())
        text += " %";
    if (axis["count"].toDouble() > 0)
        text += QObject::tr(", %1 values").arg(axis["count"].toDouble());
    if (axis["step"].toDouble() > 0)
        text += QObject::tr(", by %1").arg(axis["step"].toDouble());
    return axis["scale"] == "log" ? text + QObject::tr(", log") : text;
}

} // namespace simwright
