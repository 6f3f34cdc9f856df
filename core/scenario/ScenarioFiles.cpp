#include "core/scenario/ScenarioFiles.h"

#include "core/scenario/ScenarioSchema.h"

#include <simwright/Settings.h>

namespace simwright {
namespace {

QJsonObject relocated(QJsonObject object, const Schema* members, const QString& path,
                      const ScenarioSchema& schema, const Relocate& relocate)
{
    if (!members)
        return object;
    for (const Property& property : *members) {
        const QJsonValue value = object.value(property.key);
        const QString inner = joinPath(path, property.key);
        const auto descend = [&](const QJsonObject& child) {
            return relocated(child, schema.members(property, inner, child), inner, schema, relocate);
        };
        if (property.type == PropertyType::File && !value.toString().isEmpty()) {
            object[property.key] = relocate(value.toString());
        } else if (property.type == PropertyType::Group && value.isObject()) {
            object[property.key] = descend(value.toObject());
        } else if (property.type == PropertyType::Table && value.isArray()) {
            QJsonArray rows;
            for (const QJsonValue row : value.toArray())
                rows.append(row.isObject() ? descend(row.toObject()) : row);
            object[property.key] = rows;
        }
    }
    return object;
}

} // namespace

QJsonObject withFilesRelocated(const Scenario& scenario, const Registry& registry, const Relocate& relocate)
{
    return relocated(scenario.json, &ScenarioSchema::root(), {}, {registry, scenario.json}, relocate);
}

QStringList filesOf(const Scenario& scenario, const Registry& registry)
{
    QStringList files;
    withFilesRelocated(scenario, registry, [&](const QString& file) {
        files.append(absoluteFile(file, scenario.folder));
        return file;
    });
    return files;
}

} // namespace simwright
