#pragma once

#include "tests/support/Files.h"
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

/// One mesh that is both a floor at z = 0 and a wall at x = `distance`.
inline QJsonObject roomWithWallAt(double distance, const Scratch& scratch)
{
    const QString faces =
        "v -9 -9 0\nv %1 -9 0\nv %1 9 0\nv -9 9 0\nv %1 -9 3\nv %1 9 3\nf 1 2 3 4\nf 2 5 6 3\n";
    return {
        {"id", "room"}, {"type", "mesh"}, {"file", scratch.write("room.obj", faces.arg(distance).toUtf8())}};
}

inline QJsonObject with(QJsonObject object, const QJsonObject& changes)
{
    for (auto change = changes.begin(); change != changes.end(); ++change)
        object[change.key()] = change.value();
    return object;
}

struct Spread {
    double mean = 0;
    double deviation = 0;
};

inline Spread spreadOf(const Signal& signal, int index)
{
    const auto count = static_cast<double>(signal.size());
    Spread spread;
    for (std::size_t i = 0; i < signal.size(); ++i)
        spread.mean += signal.value(i, index) / count;
    for (std::size_t i = 0; i < signal.size(); ++i)
        spread.deviation += std::pow(signal.value(i, index) - spread.mean, 2) / count;
    spread.deviation = std::sqrt(spread.deviation);
    return spread;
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
