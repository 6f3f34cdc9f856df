#pragma once

#include <span>
#include <vector>

namespace simwright::warehouse {

/// What an order asks of the fleet, in seconds.
struct Demand {
    /// From now.
    double due = 0;
    /// Robot time, over all its items.
    double load = 0;
    /// What a miss would cost, against the others.
    double weight = 1;
};

/// Whether to give up each order, so that a fleet that does `capacity` seconds of work a second finishes the
/// rest in time. This is Moore and Hodgson's rule: with equal weights, no choice gives up fewer.
std::vector<bool> triage(std::span<const Demand> demands, double capacity);

} // namespace simwright::warehouse
