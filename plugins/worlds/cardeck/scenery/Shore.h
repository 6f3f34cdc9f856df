#pragma once

#include "Hull.h"
#include "cardeck/site/Layout.h"

namespace simwright::cardeck {

/// The sea round a ship, and the port's quays, queues and roads if it has them.
Shapes shoreOf(const Layout& layout, const HullForm& hull);

} // namespace simwright::cardeck
