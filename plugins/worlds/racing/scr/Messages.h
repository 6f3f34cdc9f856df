#pragma once

#include <simwright/racing/Cockpit.h>

#include <optional>
#include <string>
#include <string_view>

// The datagrams of the Simulated Car Racing protocol. The parsers take any bytes.
namespace simwright::racing::scr {

using namespace std::string_view_literals;

using RayAngles = std::array<double, rayCount>;

/// A server's notices. Like all that it sends, each ends with a NUL.
constexpr std::string_view identified = "***identified***\0"sv;
constexpr std::string_view restart = "***restart***\0"sv;
constexpr std::string_view shutdown = "***shutdown***\0"sv;

/// With or without the NUL.
bool isNotice(std::string_view datagram, std::string_view notice);

/// Empty unless the datagram begins with `id`, or for an empty `id` has an init group.
/// With fewer than 19 finite angles, they are -90 to 90 in steps of 10.
std::optional<RayAngles> parseInit(std::string_view datagram, std::string_view id);
std::string formatInit(std::string_view id, const RayAngles& angles);

/// What some servers add to a state, in metres and radians.
struct Attitude {
    double x = 0;
    double y = 0;
    double roll = 0;
    double pitch = 0;
    double yaw = 0;
};

struct State {
    Sensors sensors;
    std::optional<Attitude> attitude;
};

/// Empty unless it has sound values for angle, curLapTime, distFromStart and trackPos.
std::optional<State> parseState(std::string_view datagram);
std::string formatState(const State& state);

struct Reply {
    Action action;
    /// "(meta 2)", with which a harness takes a car out of the race. SCR's own server ignores it.
    bool retires = false;
};

/// What a server makes of a reply that has none of the fields.
constexpr Reply blankReply{{.focusDeg = 0}};

/// Empty if it has none of an action's fields. Numbers are clamped to their ranges.
std::optional<Reply> parseReply(std::string_view datagram);
std::string formatReply(const Reply& reply);

} // namespace simwright::racing::scr
