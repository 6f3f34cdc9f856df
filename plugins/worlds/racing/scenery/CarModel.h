#pragma once

#include <simwright/Shape.h>

// In the frame of the centre of gravity, with the nose along +X.
namespace simwright::racing {

/// The whole car.
Mesh carHull();
/// Its windows, tyres and wing again, a little larger, to be given another colour.
Mesh carTrim();
/// The endings of their names, and their places. The first is on the roof.
std::vector<std::pair<QString, Pose>> carMounts();

} // namespace simwright::racing
