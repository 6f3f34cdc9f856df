#pragma once

#include "warehouse/continuous/Ramp.h"

#include <simwright/Math.h>
#include <simwright/Time.h>

namespace simwright::warehouse {

/// One step of the world.
struct Tick {
    Time start{};
    Time length{};

    Time end() const { return start + length; }
    double seconds() const { return toSeconds(length); }
};

/// A round body that drives straight ahead or turns on the spot. Each tick it is told to do one of the two,
/// or to stand, and its getters then tell of the end of that tick.
class Chassis {
public:
    Chassis(const Vec3& position, double yaw);

    /// `end` lies straight ahead, no nearer than it can brake.
    void driveTo(const Vec3& end, const Limits& limits, const Tick& tick);
    /// A turn under way is finished first, unless it leads on to `yaw`.
    void turnTo(double yaw, const Limits& limits, const Tick& tick);
    void stand(const Tick& tick);
    /// It runs into something, `seconds` into the tick.
    void haltAfter(double seconds);

    const Vec3& position() const { return position_; }
    double yaw() const { return yaw_; }
    const Vec3& forward() const { return forward_; }
    double speed() const { return speed_; }
    bool isTurning() const { return turnRate_ > 0; }
    bool isStill() const { return speed_ == 0 && turnRate_ == 0; }
    bool standsAt(const Vec3& point) const { return speed_ == 0 && position_ == point; }
    bool faces(double yaw) const;
    /// Negative for a point that it has passed.
    double distanceAhead(const Vec3& point) const { return (point - position_).dot(forward_); }

    // Of the tick.
    double metresDriven() const { return mode_ == Mode::Driving ? covered_ : 0; }
    double radiansTurned() const { return mode_ == Mode::Turning ? covered_ : 0; }
    bool wasHalted() const { return wasHalted_; }
    Vec3 positionAfter(double seconds) const;
    Motion motionAt(Time time) const;

private:
    enum class Mode { Standing, Driving, Turning };

    void begin(Mode mode, const Tick& tick);
    Ramp::State stateAfter(double seconds) const;

    Vec3 position_;
    double yaw_;
    Vec3 forward_;
    Quat rotation_;
    double speed_ = 0;
    double turnRate_ = 0;

    Mode mode_ = Mode::Standing;
    Time start_{};
    /// The motion ends here: at the end of the tick, or at a halt.
    double seconds_ = 0;
    bool wasHalted_ = false;
    Ramp ramp_;
    double covered_ = 0;
    Vec3 startPosition_;
    double startYaw_ = 0;
    /// 1 for anticlockwise, or -1.
    double turnSign_ = 1;
    double turnLeft_ = 0;
};

} // namespace simwright::warehouse
