#pragma once

#include "Sketches.h"

namespace simwright::armlab {

/// The world's key "log".
Property realArmProperty();

/// A recorded arm in the views: its tip's path, and its pose if the log has its joints.
class RealArm {
public:
    /// Empty if the world names no log. `frame` is that of the tip's numbers. Throws InputError.
    static std::optional<RealArm> open(const Settings& world, const Model& model, const Pose& frame,
                                       RunContext& context);

    /// Joints that the log lacks are as in `simulated`.
    Shapes draw(Time time, const Posture& simulated) const;
    /// Whether the picture changes between these instants.
    bool movesBetween(Time from, Time to) const;

private:
    struct Column {
        const Series* series = nullptr;
        double factor = 1;
    };

    RealArm(const Model& model, AttachedLog log, const Pose& frame);
    std::optional<Column> find(const QString& name, const QString& unit) const;
    double valueAt(const Column& column, Time logTime) const;
    Vec3 tipAt(Time logTime) const;

    const Model* model_;
    AttachedLog log_;
    Pose frame_;
    std::vector<std::pair<LinkIndex, Column>> joints_;
    /// x, y and perhaps z, or none.
    std::vector<Column> tip_;
    std::vector<Vec3> path_;
};

} // namespace simwright::armlab
