#pragma once

#include "Layout.h"

namespace simwright::cardeck {

/// Works out how a car gets to each lane and away from it: Lane::via, exitVia, blockedBy, exitBlockedBy and
/// doorDeck.
void traceRoutes(Layout& layout);

} // namespace simwright::cardeck
