#pragma once

#include "core/signals/SignalStore.h"

namespace simwright {

/// The channel that a pair names, or null. Besides its own name, it goes by the header that it was read from,
/// such as "range_cm". "x,y" or "x,y,z" joins channels that share a clock into one position.
SignalPtr lookUpChannel(const SignalStore& store, const QString& name);

} // namespace simwright
