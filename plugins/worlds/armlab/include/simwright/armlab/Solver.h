#pragma once

#include <simwright/Strategy.h>
#include <simwright/armlab/Chain.h>

#include <functional>

namespace simwright::armlab {

/// What of a target the effector must match.
enum class Aim { Position, FullPose };

/// Where a link comes near an obstacle, the target or another link. In the world frame.
struct Gap {
    /// Negative where they overlap.
    double distance = 0;
    LinkIndex link = noLink;
    /// On `link`, and the unit direction in which moving that point widens the gap.
    Vec3 point;
    Vec3 away;
    /// `noLink` unless the other thing is a link of the figure.
    LinkIndex otherLink = noLink;
};

/// The gaps narrower than `margin` that the figure would have with these values of the chain's variables.
using Clearance = std::function<std::vector<Gap>(std::span<const JointValue> values, double margin)>;

/// One stage of a solver's construction, in the world frame. A step is shown without the ones before it.
struct DrawingStep {
    QString caption;
    Shapes shapes;
};

struct Request {
    /// The chain's root link, in the world.
    Pose root;
    /// In the world. Its rotation counts only with Aim::FullPose.
    Pose target;
    Aim aim = Aim::Position;
    /// By variable.
    std::span<const JointValue> start;
    /// The target moved a little since `start` was solved: stay near `start`, even if that misses.
    bool isTracking = false;
    /// A user is moving the target by hand, so smooth motion counts for more than a method's own rule.
    bool isDragged = false;
    /// For the distance in metres, and for the angle in radians.
    double tolerance = 1e-6;
    /// May be empty.
    Clearance clearance;
    /// Null unless the steps are shown. A solver with nothing to show leaves it alone.
    std::vector<DrawingStep>* steps = nullptr;
};

/// It makes no claim of success: the world decides that by forward kinematics.
struct Answer {
    /// By variable. For a target out of reach, the nearest pose found.
    JointValues values;
    qint64 iterations = 0;
};

/// Inverse kinematics. Each solver of a scenario moves a copy of the figure of its own.
///
/// `prepare` is called before the first `solve`, and again whenever the chain or the aim changes. `solve` is
/// called once for each target, or each tick while the target moves. A solver sees no target in advance. The
/// world rejects an answer of the wrong length or with a value that is not finite, and counts one outside the
/// limits as a miss. Budgets count iterations, never time, so that runs repeat.
class Solver : public Strategy {
public:
    static QString contract() { return QStringLiteral("armlab.solver/1"); }

    /// Empty if it can handle this chain and aim, else the reason, such as "it needs joints without limits".
    /// After a refusal `solve` is not called. `chain` lives until the last `solve` that follows.
    virtual QString prepare(const Chain& chain, Aim aim) = 0;
    virtual Answer solve(const Request& request) = 0;
};

} // namespace simwright::armlab
