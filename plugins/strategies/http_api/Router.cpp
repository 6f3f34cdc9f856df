#include "Router.h"

#include "Body.h"

namespace simwright::http_api {
namespace {

bool matches(const QString& pattern, const QString& path)
{
    return pattern.endsWith("/{id}") ? path.section('/', 0, -2) == pattern.section('/', 0, -2)
                                     : path == pattern || path == pattern + '/';
}

} // namespace

void Router::add(const QString& method, const QString& pattern, Handler handler,
                 const QStringList& parameters)
{
    routes_.push_back({method, pattern, std::move(handler), parameters});
}

QStringList Router::names() const
{
    QStringList names;
    for (const Route& route : routes_)
        names.append(route.method + ' ' + route.pattern);
    return names;
}

std::optional<Response> Router::dispatch(const Request& request) const
{
    QStringList allowed;
    for (const Route& route : routes_) {
        if (!matches(route.pattern, request.path))
            continue;
        if (route.method == request.method)
            return call(route, request);
        allowed.append(route.method);
    }
    if (allowed.isEmpty())
        return refusal(Status::NotFound,
                       QStringLiteral("there is no route '%1'; GET /v1 lists them").arg(request.path));
    Response response = refusal(
        Status::MethodNotAllowed,
        QStringLiteral("%1 takes %2, not %3").arg(request.path, allowed.join(" or "), request.method));
    response.headers = {{"Allow", allowed.join(", ").toLatin1()}};
    return response;
}

std::optional<Response> Router::call(const Route& route, const Request& request) const
{
    try {
        for (const auto& [key, value] : request.query.queryItems()) {
            if (!route.parameters.contains(key))
                refuse(Status::BadRequest, QStringLiteral("this route has no parameter '%1'").arg(key), key);
        }
        return route.handler({request, request.path.section('/', -1),
                              route.method == "GET" ? QJsonObject() : objectOf(request)});
    } catch (const Refused& refused) {
        return refused.response;
    }
}

} // namespace simwright::http_api
