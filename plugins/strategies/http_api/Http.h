#pragma once

#include <QHttpServerResponder>
#include <QJsonObject>
#include <QUrlQuery>

#include <cstdint>

// Requests and responses as values, which pass between the server's thread and the run's.
namespace simwright::http_api {

using Status = QHttpServerResponder::StatusCode;
enum class RequestId : std::uint64_t {};

struct Request {
    RequestId id{};
    QString method;
    QString path;
    QUrlQuery query;
    QByteArray contentType;
    QByteArray body;
};

struct Response {
    QJsonObject json;
    Status status = Status::Ok;
    std::vector<std::pair<QByteArray, QByteArray>> headers;
    /// If set, this YAML is the body.
    QByteArray yaml;
};

/// `place` is the dotted path of the value at fault, if there is one.
inline Response refusal(Status status, const QString& cause, const QString& place = {})
{
    QJsonObject json{{"error", cause}};
    if (!place.isEmpty())
        json["place"] = place;
    return {json, status};
}

/// Thrown to answer a request with a refusal.
struct Refused {
    Response response;
};

[[noreturn]] inline void refuse(Status status, const QString& cause, const QString& place = {})
{
    throw Refused{refusal(status, cause, place)};
}

} // namespace simwright::http_api
