#pragma once

#include <simwright/List.h>

#include <cstdint>

namespace simwright::warehouse {

/// row * columns + column, with row 0 at the top.
enum class CellId : std::uint32_t { None = 0xffffffff };
// These count from 0: robots in the scenario's order, and tasks and orders in the order of their release.
enum class RobotId : std::uint32_t { None = 0xffffffff };
enum class TaskId : std::uint32_t { None = 0xffffffff };
enum class OrderId : std::uint32_t { None = 0xffffffff };

template <class Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

} // namespace simwright::warehouse
