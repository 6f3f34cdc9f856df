#pragma once

#include <simwright/Math.h>
#include <simwright/Time.h>

#include <vector>

namespace simwright::rig {

/// A body's motion, known beforehand for the whole run.
class Trajectory {
public:
    virtual ~Trajectory() = default;

    virtual Motion at(Time time) const = 0;
    /// Points along the way, for drawing.
    virtual std::vector<Vec3> outline() const = 0;
};

} // namespace simwright::rig
