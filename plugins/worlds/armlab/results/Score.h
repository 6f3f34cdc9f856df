#pragma once

#include "TraceDistance.h"

#include <armlab/motion/Reacher.h>

namespace simwright::armlab {

std::vector<ChartSpec> scoreCharts();

/// How well one solver does: its live channels, and its metrics at the end.
class Score {
public:
    Score(const QString& solverId, bool hasClearance, bool hasObstacles, RunContext& context);

    /// A call of the solver. One that only brings the figure to the start of a path is left out.
    void addSolve(Time time, const Solution& solution);
    void addRotation(Time time, double radiansTurned);
    /// A move between two targets.
    void addMove(Time time, const Vec3& from, const Vec3& to, std::span<const Vec3> trace);
    /// The last word on one target.
    void addOutcome(const Verdict& verdict);
    void addRoom(Time time, const Room& room);

    /// Such as "S 97.8 %, H 4.37 mm, N 11". Empty before the first move.
    QString caption();
    /// Each name goes after `prefix` and a dot.
    void report(const QString& prefix, bool wasRefused);

private:
    void publish(const QString& name, Time time, double value);

    RunContext& context_;
    QHash<QString, ChannelId> channels_;

    TraceDistance distance_;
    qint64 solves_ = 0;
    qint64 iterations_ = 0;
    Time cpuTime_{};
    double rotation_ = 0;
    qint64 targets_ = 0;
    qint64 solved_ = 0;
    double worstError_ = 0;
    double worstAngle_ = 0;
    /// From obstacles, other links and the target.
    std::array<double, 3> leastGaps_{unlimited, unlimited, unlimited};
};

} // namespace simwright::armlab
