#pragma once

#include "Layout.h"

namespace simwright::warehouse {

/// Blocks of racks inside a ring road, with docks, chargers and parking off the road. Throws InputError.
Layout generatedFloor(const Settings& floor);

/// Gives each shelf a product, and each product P1, P2 and so on a shelf.
void dealProducts(std::vector<Shelf>& shelves, int products);

} // namespace simwright::warehouse
