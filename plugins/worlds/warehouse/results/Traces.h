#pragma once

#include "warehouse/work/Operations.h"

namespace simwright::warehouse {

/// Where the robots have been: the traffic heat map, and the table "paths" unless the drive writes that.
class Traces {
public:
    Traces(const Layout& layout, bool writesPaths, WorldContext& context);

    void follow(Time now, std::span<const Progress> progress);
    void finish(Time now);

private:
    void addToPath(Time now, RobotId robot, CellId cell);
    void publish(Time now);

    const Layout& layout_;
    WorldContext& context_;
    std::optional<TableId> paths_;
    std::optional<ChannelId> heat_;
    List<RobotId, CellId> cells_;
    /// How often a robot has entered each cell.
    std::vector<double> entries_;
    Time publishedAt_{};
    bool hasChanged_ = false;
};

} // namespace simwright::warehouse
