#pragma once

#include "warehouse/continuous/Senses.h"
#include "warehouse/drive/Drive.h"

namespace simwright::warehouse {

/// What a robot may do next: face `yaw`, then drive to `end` and stop there.
struct Leg {
    Vec3 end;
    double yaw = 0;
    double speedLimit = std::numeric_limits<double>::infinity();
};

/// Carries out legs, as far as its delays and its senses let it.
class Robot {
public:
    /// The start and the model must outlive it.
    Robot(const RobotStart& start, const Grid& grid, const RobotModel& model, const RunContext& context);

    /// While it drives, a leg must lead straight on and leave room to brake.
    void follow(const Leg& leg, const Tick& tick);

    const QString& name() const { return start_->name; }
    const QString& item() const { return start_->item; }
    Gait gait() const { return gait_; }
    /// What is left of a random delay.
    Time delayLeft(Time now) const { return std::max(Time{}, delayedUntil_ - now); }
    /// It stands, because its senses report something on its leg.
    bool isObstructed() const { return isObstructed_; }
    /// Creeping on a little does not start the count again.
    Time obstructedFor() const { return obstructedFor_; }
    void forgetObstruction() { obstructedFor_ = {}; }
    /// As in Senses::Outlook, in the last tick in which it meant to drive.
    double freeDistance() const { return freeDistance_; }

    Chassis chassis;
    Senses senses;
    /// For its choices of where to go.
    Random whims;

private:
    void drawDelays(Time now);
    Time exponential(double meanSeconds);

    const RobotStart* start_;
    const RobotModel* model_;
    Random delays_;
    Time nextDelayAt_ = Time::max();
    Time delayedUntil_{};
    Gait gait_ = Gait::Standing;
    bool isObstructed_ = false;
    Time obstructedFor_{};
    Vec3 obstructedAt_;
    double freeDistance_ = 0;
};

} // namespace simwright::warehouse
