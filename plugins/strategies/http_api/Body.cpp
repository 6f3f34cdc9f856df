#include "Body.h"

#include <simwright/Settings.h>

#include <QJsonDocument>

namespace simwright::http_api {

QJsonObject objectOf(const Request& request)
{
    // A web page cannot send this type without the server's leave.
    if (request.contentType.split(';').front().trimmed().toLower() != "application/json")
        refuse(Status::UnsupportedMediaType, "send a JSON object, with 'Content-Type: application/json'");
    if (request.body.trimmed().isEmpty())
        refuse(Status::BadRequest, "the body is empty, and must be a JSON object");
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(request.body, &error);
    if (error.error != QJsonParseError::NoError)
        refuse(Status::BadRequest,
               QStringLiteral("malformed JSON at byte %1: %2").arg(error.offset).arg(error.errorString()));
    if (!document.isObject())
        refuse(Status::BadRequest, "the body must be a JSON object");
    return document.object();
}

void requireKeys(const QJsonObject& object, const QStringList& required, const QStringList& optional,
                 const QString& place)
{
    const QStringList known = required + optional;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        if (!known.contains(entry.key()))
            refuse(Status::BadRequest,
                   QStringLiteral("there is no key '%1'; expected %2")
                       .arg(entry.key(), known.isEmpty() ? "none" : known.join(", ")),
                   joinPath(place, entry.key()));
        if (entry->isNull())
            refuse(Status::BadRequest, QStringLiteral("'%1' cannot be null").arg(entry.key()),
                   joinPath(place, entry.key()));
    }
    for (const QString& key : required) {
        if (!object.contains(key))
            refuse(Status::BadRequest, QStringLiteral("the key '%1' is missing").arg(key),
                   joinPath(place, key));
    }
}

} // namespace simwright::http_api
