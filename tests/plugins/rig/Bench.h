#pragma once

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

// What the rig's tests share.
namespace simwright::testing {

/// A rig scenario with these objects. `more` holds further keys of the scenario. Both are JSON fragments.
QJsonObject rigWith(const QByteArray& objects, const QByteArray& more = {});

/// What a thin level beam from `origin` reads at time 0, among `objects`, whose files are in `folder`.
double rangeFrom(const Vec3& origin, double yawDeg, const QByteArray& objects, const QString& folder = {});

/// The recorded pose of a mount.
Pose mountPose(const FinishedRun& run, const QString& mount, double seconds);

/// The scenario that `simwright-cli run FILE` would run.
QJsonObject imported(const QString& file, const QStringList& options = {});

/// A copy with a few bytes changed, removed or repeated, or cut short.
QByteArray mutated(QByteArray bytes, Random& random);

} // namespace simwright::testing
