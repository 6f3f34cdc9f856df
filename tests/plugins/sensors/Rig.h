#pragma once

#include "tests/support/host/Host.h"

#include <QJsonArray>

namespace simwright::testing {

inline QJsonObject box(const QString& id, const Vec3& position, const Vec3& size)
{
    return {{"id", id}, {"type", "box"}, {"position", toJson(position)}, {"size", toJson(size)}};
}

/// A wide wall whose face is the plane x = `distance`.
inline QJsonObject wallAt(double distance)
{
    return box("wall", {distance + 0.05, 0, 0}, {0.1, 100, 100});
}

/// At the origin and looking along +X, unless `settings` say otherwise.
inline QJsonObject sensor(const QString& type, QJsonObject settings, const QString& id = "s")
{
    settings["id"] = id;
    settings["type"] = type;
    settings["mount"] = "world";
    return settings;
}

/// Runs a rig that has no floor.
inline FinishedRun runRig(const QJsonArray& objects, const QJsonArray& sensors, double seconds = 0.1,
                          QJsonObject world = {})
{
    world["type"] = "rig";
    world["floor"] = false;
    world["objects"] = objects;
    return runScenario({{"format", 1}, {"duration_s", seconds}, {"world", world}, {"sensors", sensors}});
}

} // namespace simwright::testing
