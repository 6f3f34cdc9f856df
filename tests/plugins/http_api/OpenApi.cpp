#include "tests/plugins/http_api/OpenApi.h"

#include "tests/support/Files.h"

#include <QJsonArray>

#include <yaml-cpp/yaml.h>

#include <cmath>

namespace simwright::testing {
namespace {

/// Every scalar becomes text.
QJsonValue jsonOf(const YAML::Node& node)
{
    QJsonObject object;
    QJsonArray list;
    for (const auto& entry : node) {
        if (node.IsMap())
            object[QString::fromStdString(entry.first.Scalar())] = jsonOf(entry.second);
        else
            list.append(jsonOf(entry));
    }
    if (node.IsScalar())
        return QString::fromStdString(node.Scalar());
    return node.IsMap() ? QJsonValue(object) : QJsonValue(list);
}

bool hasType(const QJsonValue& value, const QJsonValue& type)
{
    const QJsonArray types = type.isArray() ? type.toArray() : QJsonArray{type};
    const QHash<int, QString> names{{QJsonValue::Null, "null"},     {QJsonValue::Bool, "boolean"},
                                    {QJsonValue::Double, "number"}, {QJsonValue::String, "string"},
                                    {QJsonValue::Array, "array"},   {QJsonValue::Object, "object"}};
    const bool isWhole = value.isDouble() && std::trunc(value.toDouble()) == value.toDouble();
    return types.contains(names[value.type()]) || (isWhole && types.contains("integer"));
}

} // namespace

QString OpenApi::file()
{
    return sourcePath("plugins/strategies/http_api/openapi.yaml");
}

OpenApi::OpenApi() : root_(jsonOf(YAML::LoadFile(file().toStdString())).toObject()) {}

QStringList OpenApi::routes() const
{
    QStringList routes;
    for (const QString& path : root_["paths"].toObject().keys()) {
        for (const QString& key : root_["paths"][path].toObject().keys()) {
            if (key != "parameters")
                routes.append(key.toUpper() + ' ' + path);
        }
    }
    return routes;
}

QStringList OpenApi::faultsOfRequest(const QString& route, const QJsonObject& body) const
{
    return faultsOfBody(operation(route)["requestBody"], body);
}

QStringList OpenApi::faultsOfAnswer(const QString& route, int status, const QJsonObject& body) const
{
    return faultsOfBody(operation(route)["responses"][status == 200 ? "200" : "default"], body);
}

QStringList OpenApi::faultsOfPush(const QJsonObject& body) const
{
    return faultsOfBody(root_["webhooks"]["readings"]["post"]["requestBody"], body);
}

QJsonValue OpenApi::operation(const QString& route) const
{
    return root_["paths"][route.section(' ', 1)][route.section(' ', 0, 0).toLower()];
}

QJsonValue OpenApi::resolved(const QJsonValue& node) const
{
    const QStringList path = node["$ref"].toString().split('/');
    return path.size() == 4 ? root_[path[1]][path[2]][path[3]] : node;
}

QStringList OpenApi::faultsOfBody(const QJsonValue& holder, const QJsonObject& body) const
{
    return faults(resolved(holder)["content"]["application/json"]["schema"], body, "body");
}

QStringList OpenApi::faults(const QJsonValue& reference, const QJsonValue& value, const QString& place) const
{
    const QJsonValue schema = resolved(reference);
    if (schema == "true")
        return {};
    if (!schema.isObject())
        return {place + " is not documented"};
    if (!hasType(value, schema["type"]) ||
        (schema["enum"].isArray() && !schema["enum"].toArray().contains(value)))
        return {place + " has another type or value"};
    QStringList found;
    for (const QJsonValue item : value.toArray())
        found += faults(schema["items"], item, place + "[]");
    for (const QString& key : value.toObject().keys()) {
        const QJsonValue member = schema["properties"][key];
        found += faults(member.isObject() ? member : schema["additionalProperties"], value[key],
                        place + '.' + key);
    }
    for (const QJsonValue key : schema["required"].toArray()) {
        if (value.isObject() && value[key.toString()].isUndefined())
            found.append(place + " lacks " + key.toString());
    }
    return found;
}

} // namespace simwright::testing
