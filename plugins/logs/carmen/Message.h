#pragma once

#include <simwright/Time.h>

#include <QString>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace simwright::carmen {

/// x, y and yaw.
using PlanarPose = std::array<double, 3>;

/// The scanner's own description, which the newer line types carry. Angles are in radians.
struct LaserConfig {
    double firstAngle = 0;
    double fieldOfView = 0;
    double angleStep = 0;
    double maxRange = 0;
};

struct Scan {
    QString type;
    Time time{};
    std::vector<double> ranges;
    std::optional<LaserConfig> config;
    /// Both are empty in a RAWLASER line.
    std::optional<PlanarPose> laserPose;
    std::optional<PlanarPose> robotPose;
};

struct RobotPose {
    /// A simulator's TRUEPOS, and not ODOM.
    bool isTrue = false;
    Time time{};
    PlanarPose pose{};
};

struct Parameter {
    QString name;
    /// Empty if it is not a number.
    std::optional<double> value;
};

struct Unread {
    QString cause;
};

using Message = std::variant<Scan, RobotPose, Parameter, Unread>;

/// `words` is one line, not empty. `isWhole` is false if the file stopped before the line's end.
Message parseMessage(std::span<const std::string_view> words, bool isWhole);

} // namespace simwright::carmen
