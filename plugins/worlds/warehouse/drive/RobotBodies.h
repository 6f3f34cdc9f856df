#pragma once

#include "warehouse/layout/Layout.h"

namespace simwright::warehouse {

/// In metres. The body fits inside this cylinder.
struct RobotSize {
    double diameter = 0.7;
    double height = 0.35;
};

/// It points along +X, and its origin is on the floor under its centre.
Mesh robotMesh(const RobotSize& size);

/// Adds a driven body for each robot at its start, a mount of the same name at its centre, and the mount
/// "default" on the first.
class RobotBodies {
public:
    RobotBodies(const Layout& layout, const RobotSize& size, WorldContext& context);

    BodyId bodyOf(RobotId robot) const { return static_cast<BodyId>(first_ + indexOf(robot)); }
    /// RobotId::None for any other body.
    RobotId robotOf(BodyId body) const
    {
        const std::size_t index = indexOf(body) - first_;
        return index < count_ ? static_cast<RobotId>(index) : RobotId::None;
    }
    /// Above the floor.
    double mountHeight() const { return mountHeight_; }

private:
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    double mountHeight_ = 0;
};

/// By RobotId.
QStringList robotNames(const Layout& layout);

} // namespace simwright::warehouse
