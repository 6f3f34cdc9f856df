#pragma once

#include "core/analysis/Pairing.h"

namespace simwright::analysis {

struct ClockOffset {
    /// To add to the real times. Empty if the signals say nothing about it.
    std::optional<Time> offset;
    /// Why the user should check it. Empty for a clear match.
    QString doubt;
};

/// The offset at which the pairs agree best, whatever their bias and scale and the clocks' origins.
/// The two sides must overlap by a quarter of the shorter.
ClockOffset findClockOffset(const std::vector<Pairing>& pairings);

} // namespace simwright::analysis
