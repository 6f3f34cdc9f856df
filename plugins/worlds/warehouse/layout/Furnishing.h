#pragma once

#include "Layout.h"

namespace simwright::warehouse {

/// Gives a bare map the shelves and delivery areas that the "floor" settings count, all in its largest zone.
/// Throws InputError if that has too few cells.
void furnish(Layout& layout, const Settings& floor);

} // namespace simwright::warehouse
