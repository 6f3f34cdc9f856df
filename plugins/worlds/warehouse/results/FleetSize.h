#pragma once

#include <cstddef>

// Results grow coarser with the fleet, so that they stay readable and cheap.
namespace simwright::warehouse {

/// Up to here each robot has metrics of its own.
constexpr std::size_t smallFleet = 20;
/// Up to here each stop is an event, and each battery a channel.
constexpr std::size_t ordinaryFleet = 100;
/// Up to here items are drawn, and short waits show in the timeline.
constexpr std::size_t largeFleet = 500;

} // namespace simwright::warehouse
