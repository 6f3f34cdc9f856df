#pragma once

#include "warehouse/drive/Drive.h"
#include "warehouse/drive/RobotBodies.h"

namespace simwright::warehouse {

/// The world's "robot" group.
Schema robotProperties();
RobotSize robotSizeOf(const Settings& world);
/// "people".
std::vector<ItemType> continuousObjectTypes();
/// "hold_robot" and "release_robot".
std::vector<ItemType> continuousCommands();

/// Robots that accelerate, brake and turn, among people whom only their sensors show them.
class ContinuousDrive : public Drive {
public:
    /// One of `continuousCommands`. Throws InputError.
    virtual void command(const QString& type, const Settings& arguments) = 0;
};

/// From the world's settings. The layout must outlive it. With no `planner.strategy` the robots stand.
/// Throws InputError.
std::unique_ptr<ContinuousDrive> makeContinuousDrive(const Settings& world, const Layout& layout,
                                                     const Bound<Planner>& planner, WorldContext& context);

} // namespace simwright::warehouse
