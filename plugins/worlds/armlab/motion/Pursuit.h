#pragma once

#include "Puppet.h"
#include "Reacher.h"

namespace simwright::armlab {

/// What one tick of a pursuit did.
struct Stride {
    /// A fresh answer.
    std::optional<Solution> solution;
    /// The way that the figure now takes, and the radians that its joints turn on it.
    std::optional<Move> move;
    double rotation = 0;
    /// Where the aim went from and to, unless the move is a detour.
    std::optional<std::pair<Vec3, Vec3>> aimed;
    /// The last word on a target that has come to rest.
    std::optional<Solution> outcome;
};

/// Follows a target that may move at any time, smoothly. The solver is given an aim that glides from the
/// effector to the target, and no joint turns faster than a set speed.
class Pursuit {
public:
    /// `jointSpeed` is in radians a second. With `takesDetours`, a figure that is stuck short of a target at
    /// rest goes round to another configuration.
    Pursuit(const Model& model, Reacher& reacher, Puppet& puppet, Clearances& clearances, double jointSpeed,
            bool takesDetours);

    /// The next tick starts afresh from the effector.
    void restart() { target_.reset(); }
    /// Sets the puppet on its way.
    Stride follow(const Pose& target, Time now, Time length);
    /// Where following would end, found at once. It changes little when the target does.
    Posture foresee(const Pose& target);

private:
    void retarget(const Pose& target, Time now);
    void chooseEnd(Time now, bool mustBeNearer);
    void glide(double seconds);
    Stride track(Time now, Time length);
    Stride conclude(Time now);
    bool isNearer(const Verdict& a, const Verdict& b) const;
    bool isBlocked(const Move& move);
    Pose effectorPose() const { return puppet_.poses()[reacher_.chain().effector]; }

    const Model& model_;
    Reacher& reacher_;
    Puppet& puppet_;
    Clearances& clearances_;
    double jointSpeed_;
    bool takesDetours_;

    enum class Phase { Tracking, Arrived, Done };
    Phase phase_ = Phase::Done;
    std::optional<Pose> target_;
    Time movedAt_{};
    Time choseAt_{};
    /// The aim trails `lead_`, which trails the target: two lags make the speed continuous.
    Pose lead_;
    Pose aim_;
    Solution last_;
};

} // namespace simwright::armlab
