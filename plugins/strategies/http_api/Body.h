#pragma once

#include "Http.h"

// Reading what a client sent. These throw Refused.
namespace simwright::http_api {

QJsonObject objectOf(const Request& request);

/// Refuses a key that is missing, null or not listed. `place` is the path to the object.
void requireKeys(const QJsonObject& object, const QStringList& required, const QStringList& optional = {},
                 const QString& place = {});

} // namespace simwright::http_api
