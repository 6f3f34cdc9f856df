#pragma once

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

// What the tests of continuous motion share. All strings are JSON fragments.
namespace simwright::testing {

struct Aisles {
    QByteArray floor;
    QByteArrayList objects;
    QByteArray orders;
    /// Each goes on every robot.
    QByteArrayList sensors;
    QByteArray planner = "fleet_planner";
    QByteArray robot;
    QByteArray commands;
    int seconds = 120;
    int seed = 1;

    QJsonObject scenario() const;
    FinishedRun run() const { return runScenario(scenario()); }
};

/// One aisle, in row 1 from column 1 to 13. A robot at its west end must fetch from the east end.
Aisles oneAisle();
/// The same, with a second aisle in row 3 that joins it at both ends.
Aisles twoAisles();
/// The same order, with the shelf reached from row 5, column 5 of an open floor.
Aisles openFloor();
enum class WayRound { SecondAisle, PassingPlace };
/// Two robots with routes of their own. Each fetches from beside itself, and delivers at the other's end.
Aisles headOn(WayRound way);
/// A generated floor with narrow aisles, a fleet and a stream of orders.
Aisles busyFloor(int robots, int people, int orders);

QByteArray robotAt(const char* id, int row, int column, const char* heading = "east");
QByteArray personStandingAt(double x, double y, int leavesAt = 0);
QByteArray sensor(const char* type, const QByteArray& more = {});
QByteArray twelveRays(const QByteArray& more = {});

double metric(const FinishedRun& run, const char* name);
bool finishesItsOrders(const FinishedRun& run);
std::vector<Event> eventsOf(const FinishedRun& run, const char* kind);
/// As recorded, every 0.1 s.
std::vector<Vec3> trackOf(const FinishedRun& run, const QString& body);

} // namespace simwright::testing
