#include "ObjectLog.h"

#include <QJsonDocument>

namespace simwright::rig {

ObjectLog::ObjectLog(Settings object, RunContext& context) : object_(std::move(object))
{
    const QString id = object_.text("log");
    std::optional<AttachedLog> found = context.attachedLog(id);
    if (!found)
        throw InputError(object_.problem("log", id.isEmpty() ? "choose one of the scenario's logs"
                                                             : "the scenario has no log '" + id + "'"));
    attached_ = std::move(*found);
}

const Series& ObjectLog::channel(const QString& key, std::initializer_list<Meaning> meanings) const
{
    const Log& log = *attached_.log;
    const QString wanted = object_.text(key);
    if (const Series* named = log.find(wanted))
        return *named;
    for (const Meaning meaning : meanings) {
        for (const QString& name : log.names()) {
            if (wanted.isEmpty() && log.find(name)->info().meaning == meaning)
                return *log.find(name);
        }
    }
    const QString cause =
        wanted.isEmpty() ? "name the channel to use" : "there is no channel '" + wanted + "'";
    throw InputError(object_.problem(key, cause + "; the log has " + log.names().join(", ")));
}

QString ObjectLog::cacheKey(const QString& purpose, const Schema& reads) const
{
    QJsonArray key{attached_.cacheKey};
    for (const Property& property : reads)
        key.append(object_.value(property.key));
    return "rig " + purpose + QString::fromUtf8(QJsonDocument(key).toJson(QJsonDocument::Compact));
}

} // namespace simwright::rig
