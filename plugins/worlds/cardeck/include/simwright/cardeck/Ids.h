#pragma once

#include <simwright/List.h>

#include <cstdint>

namespace simwright::cardeck {

// Each is an index into its list, counted from 0.
enum class DeckId : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class LedId : std::uint32_t {};
enum class SignId : std::uint32_t {};
enum class DoorId : std::uint32_t {};
enum class LoadingLaneId : std::uint32_t {};
enum class VehicleId : std::uint32_t {};

} // namespace simwright::cardeck
