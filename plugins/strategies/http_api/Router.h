#pragma once

#include "Http.h"

#include <functional>
#include <optional>

namespace simwright::http_api {

class Router {
public:
    struct Call {
        const Request& request;
        /// What stood in the place of {id}.
        QString id;
        /// Of a PUT or a POST.
        QJsonObject body;
    };
    /// Returns nothing if it will answer later. It may throw Refused.
    using Handler = std::function<std::optional<Response>(const Call&)>;

    /// `pattern` may end in {id}. `parameters` are the keys that its query may have.
    void add(const QString& method, const QString& pattern, Handler handler,
             const QStringList& parameters = {});
    /// Each as "GET /v1/leds/{id}".
    QStringList names() const;
    std::optional<Response> dispatch(const Request& request) const;

private:
    struct Route {
        QString method;
        QString pattern;
        Handler handler;
        QStringList parameters;
    };

    std::optional<Response> call(const Route& route, const Request& request) const;

    std::vector<Route> routes_;
};

} // namespace simwright::http_api
