#pragma once

#include "Http.h"

#include <optional>

namespace simwright::http_api {

/// The values of the headers that say who asks.
struct Credentials {
    QByteArray host;
    QByteArray origin;
    QByteArray authorization;
};

/// The answer to a request that may not be served. `token` is empty only on loopback.
std::optional<Response> denialOf(const Credentials& credentials, const QByteArray& token);

} // namespace simwright::http_api
