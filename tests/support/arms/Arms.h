#pragma once

#include "armlab/kinematics/Check.h"
#include "armlab/kinematics/Kinematics.h"

// Figures and solver plugins, without a world round them.
namespace simwright::testing {

/// A built-in solver, loaded as the host loads it. Settings that are left out have their defaults.
std::unique_ptr<armlab::Solver> makeSolver(const QString& type, const QJsonObject& settings = {});

/// Link 0, then a link with a joint at each point: hinges if planar, else balls. Point i is link i + 1.
armlab::Figure figureThrough(const std::vector<Vec3>& points, bool isPlanar);

/// Links of 0.5 to 1.5 m from the origin, each in a direction of its own.
std::vector<Vec3> randomPoints(std::size_t links, bool isPlanar, Random& random);
Vec3 randomDirection(bool isPlanar, Random& random);

} // namespace simwright::testing
