#include "app/workbench/charts/ChartEntry.h"

#include <QJsonArray>

namespace simwright {

ChartEntry ChartEntry::fromJson(const QString& id, const QJsonValue& json)
{
    return {id,
            json["title"].toString(),
            json["channels"].toVariant().toStringList(),
            json["right_axis"].toVariant().toStringList(),
            json["x"].toString(),
            json["kind"].toString() == "map" ? ChartKind::Map : ChartKind::Lines};
}

QJsonObject ChartEntry::toJson() const
{
    QJsonObject json{{"id", id}, {"channels", QJsonArray::fromStringList(channels)}};
    if (!title.isEmpty())
        json["title"] = title;
    if (kind == ChartKind::Map)
        json["kind"] = "map";
    if (!rightAxis.isEmpty())
        json["right_axis"] = QJsonArray::fromStringList(rightAxis);
    if (!x.isEmpty())
        json["x"] = x;
    return json;
}

} // namespace simwright
