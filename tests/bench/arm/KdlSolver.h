#pragma once

#include <simwright/armlab/Solver.h>

namespace simwright::armlab {

/// Orocos KDL's Levenberg-Marquardt solver at its best: unit weights, hinges wrapped into their limits, and
/// random restarts for up to 5 ms. For hinges and slides that mimic nothing. Null if KDL was not installed.
std::unique_ptr<Solver> makeKdlSolver(double tolerance);

} // namespace simwright::armlab
