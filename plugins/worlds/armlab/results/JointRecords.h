#pragma once

#include <armlab/motion/Reacher.h>

// The joints' values, as a table and as channels. A ball's is its rotation vector.
namespace simwright::armlab {

/// The table "solutions": a row for each target and solver.
class SolutionsTable {
public:
    SolutionsTable(const Model& model, RunContext& context);

    /// `number` counts the solver's targets from 1.
    void add(const QString& solverId, qint64 number, const Solution& solution);

private:
    const Model& model_;
    RunContext& context_;
    std::vector<LinkIndex> joints_;
    TableId table_;
};

/// The channels ID.tip and ID.joints.NAME, which a real arm's log can be paired with.
class PoseChannels {
public:
    PoseChannels(const Figure& figure, const QString& solverId, RunContext& context);

    void publish(Time time, const Posture& posture, const Vec3& tip);

private:
    const Figure& figure_;
    RunContext& context_;
    ChannelId tip_;
    std::vector<std::pair<LinkIndex, ChannelId>> joints_;
};

} // namespace simwright::armlab
