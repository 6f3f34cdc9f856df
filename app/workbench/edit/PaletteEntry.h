#pragma once

#include "core/scenario/Json.h"

namespace simwright {

/// A new sensor's settings. An entry of the palette is a sensor's type, or a preset's settings as JSON.
inline QJsonObject sensorOfEntry(const QString& entry)
{
    const std::optional<QJsonValue> preset = tryParseJson(entry);
    return preset && preset->isObject() ? preset->toObject() : QJsonObject{{"type", entry}};
}

inline QString typeOfEntry(const QString& entry)
{
    return sensorOfEntry(entry).value("type").toString();
}

} // namespace simwright
