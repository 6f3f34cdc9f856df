#pragma once

#include <simwright/Settings.h>
#include <simwright/racing/Cockpit.h>

// What the importers of tracks and race sets share.
namespace simwright::racing {

inline Property driverCountOption()
{
    return prop::integer("drivers", 1, "How many SimpleDrivers race: car1, car2 and on.").within(1, mostCars);
}

/// A scenario with these settings of the world.
inline QJsonObject scenarioOf(const QString& name, QJsonObject world, const Settings& options)
{
    // The world ends the run with its last race, so this only has to be long enough for any number of laps.
    constexpr double day = 86'400;
    world["type"] = "racing";
    QJsonArray drivers;
    for (qint64 car = 1; car <= options.integer("drivers"); ++car)
        drivers.append(QJsonObject{{"id", QStringLiteral("car%1").arg(car)}, {"type", "simple_driver"}});
    return {{"name", name}, {"duration_s", day}, {"world", world}, {"strategies", drivers}};
}

} // namespace simwright::racing
