#pragma once

#include "Observation.h"

#include <simwright/Link.h>

namespace simwright::http_api {

/// In the order of Phase.
inline const QStringList phaseNames{"loading", "unloading"};

/// Reads the signals, and sets them through the world's commands. Its methods throw Refused.
class Switchboard {
public:
    /// The kinds of signal, by their names in routes: "lanes", "leds" and so on.
    static QStringList collections();

    Switchboard(Observation& observation, LinkHost& host) : observation_(observation), host_(host) {}

    QJsonObject allStates() const;
    QJsonObject state(const QString& collection, const QString& id) const;
    void set(const QString& collection, const QString& id, QJsonObject body);
    void setPhase(QJsonObject body);
    /// Checks them all before it carries out the first.
    void carryOut(const QJsonArray& commands);

private:
    /// `place` is the path to the command in the request.
    void check(const QJsonObject& command, const QString& place) const;
    void apply(const QJsonObject& command, const QString& place);

    Observation& observation_;
    LinkHost& host_;
};

} // namespace simwright::http_api
