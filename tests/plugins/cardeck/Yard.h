#pragma once

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

// What the car deck's tests share.
namespace simwright::testing {

/// A floor of 120 by 30 m with no ship, and a door at the origin that faces +x. All three are JSON fragments:
/// further objects, further keys of the world, and further keys of the scenario.
QJsonObject yardWith(const QByteArray& objects, const QByteArray& world = {}, const QByteArray& more = {});

/// A straight lane from x = 20 to 80. `more` holds further keys.
QByteArray laneAt(const QByteArray& id, double y, const QByteArray& more = {});

/// The full ship with no sensors, strategies or vehicles but those in `objects`.
QJsonObject emptyShipWith(const QByteArray& objects, const QByteArray& commands);

/// Where the middle of the first body whose name starts so is, on the floor.
Vec3 positionOf(const FinishedRun& run, const QString& name, double seconds = 1e6);

/// The label of a control's state, the last one of this name that is in the views or listed.
QString stateOf(const FinishedRun& run, const QString& control, double seconds = 1e6);

std::vector<Event> eventsOf(const FinishedRun& run, const QString& kind);

/// The first vehicle that the host's own contact solver finds inside a wall, a person or another vehicle,
/// with the time. Empty if there is none.
QString firstPenetration(const FinishedRun& run, double intervalSeconds);

} // namespace simwright::testing
