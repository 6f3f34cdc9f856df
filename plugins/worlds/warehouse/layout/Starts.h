#pragma once

#include "Layout.h"

namespace simwright::warehouse {

/// The names of the headings in a scenario, in the order of Heading.
inline const QStringList headingNames{"east", "south", "west", "north"};

/// Adds the robots of the "robot" and "fleet" objects to a finished floor. Throws InputError.
void addRobots(Layout& layout, const std::vector<Settings>& objects);

/// A heading in which a robot can drive off: onto plain floor if it can.
Heading wayOut(const Layout& layout, CellId cell);

} // namespace simwright::warehouse
