#pragma once

#include "LogFeed.h"
#include "Passages.h"

namespace simwright::cardeck {

/// The true passages in the table that `replay.events` names. It knows only the sensors and the kinds of
/// event that the table mentions. Throws InputError.
Passages readEventList(const Settings& replay, const LogFeed& feed, Services& services);

} // namespace simwright::cardeck
