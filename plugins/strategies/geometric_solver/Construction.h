#pragma once

#include <simwright/armlab/Solver.h>

namespace simwright::armlab {

/// The distance that a joint wishes the next joint to have from the target.
enum class Rule {
    /// The smaller of the two below.
    Min,
    /// The one that the next joint has from the effector, so that the tail need not bend.
    Rigid,
    /// The one that it has now, so that this joint need not turn.
    Lazy,
};

/// What was decided at one joint.
struct Stage {
    /// The radius of the next joint's circle, and the distance given to that joint from the target.
    double circle = 0;
    double distance = 0;
    double turn = 0;
};

/// The geometric method: one pass from the root, in which each joint turns just so far that the rest of the
/// chain can still end on the target. The chain must pass whyNotSwinging and have no limits.
class Construction {
public:
    explicit Construction(const Chain& chain);

    const Chain& chain() const { return chain_; }
    /// The normal of the plane that hinges move in, or zero for ball joints. Like `goal`, in the root's
    /// frame.
    const Vec3& normal() const { return normal_; }

    /// `stages`, if given, is filled from the root on as far as its size goes, and cut to the joints used.
    JointValues build(std::span<const JointValue> start, const Vec3& goal, Rule rule,
                      std::vector<Stage>* stages = nullptr);

private:
    /// A link, and how near and far the chain from its joint on can reach.
    struct Tail {
        double link = 0;
        double nearest = 0;
        double farthest = 0;
        /// From its joint to the effector, in the start pose.
        double span = 0;
    };

    void measureSpans(std::span<const JointValue> start);
    Vec3 axisFor(const Vec3& link, const Vec3& towardsGoal) const;

    const Chain& chain_;
    Vec3 normal_;
    /// One more than the joints that swing: the last is the effector.
    std::vector<Tail> tails_;
};

} // namespace simwright::armlab
