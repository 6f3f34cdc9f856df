#pragma once

#include <QJsonObject>
#include <QStringList>

namespace simwright::testing {

/// The shipped OpenAPI file.
class OpenApi {
public:
    static QString file();
    OpenApi();

    /// Each as "GET /v1/leds/{id}".
    QStringList routes() const;
    // These list where a body departs from the file. A key that the file does not name counts as one.
    QStringList faultsOfRequest(const QString& route, const QJsonObject& body) const;
    QStringList faultsOfAnswer(const QString& route, int status, const QJsonObject& body) const;
    QStringList faultsOfPush(const QJsonObject& body) const;

private:
    QJsonValue operation(const QString& route) const;
    QJsonValue resolved(const QJsonValue& node) const;
    QStringList faultsOfBody(const QJsonValue& holder, const QJsonObject& body) const;
    QStringList faults(const QJsonValue& reference, const QJsonValue& value, const QString& place) const;

    QJsonObject root_;
};

} // namespace simwright::testing
