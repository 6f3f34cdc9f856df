#pragma once

#include <simwright/World.h>

namespace simwright::armlab {

/// The object types "box", "sphere" and "cylinder".
std::vector<ItemType> obstacleTypes();

/// The world's obstacles, for WorldContext::addBody. Each is static, of the category "obstacle", and named
/// by its object's id.
std::vector<Body> readObstacles(const Settings& world);

} // namespace simwright::armlab
