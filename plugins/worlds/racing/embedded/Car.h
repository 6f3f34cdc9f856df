#pragma once

#include "racing/embedded/Powertrain.h"
#include "racing/embedded/Tyre.h"

namespace simwright::racing {

/// What all the cars of a race share.
struct CarModel {
    explicit CarModel(const CarSetup& car) : setup(car), tyre(car), air(aerodynamicsOf(car)) {}

    CarSetup setup;
    Tyre tyre;
    Aerodynamics air;
    bool burnsFuel = true;
    /// If not, damage is only counted.
    bool feelsDamage = true;
};

/// At this much damage a car has twice its drag, and is out.
constexpr double wreckedAt = 10000;

/// A rigid body on four slipping tyres. It moves in the plane of the ground under it, and never leaves it.
class Car {
public:
    /// `model` and `track` must outlive it.
    Car(const CarModel& model, const Track& track, const TrackPlace& start);

    /// `action` must be within its ranges.
    void drive(const Action& action, double seconds);
    /// On the grid: the engine revs, in neutral.
    void rev(double throttle, double seconds);

    /// For contacts. Their vectors are level, and `arm` is from the centre of gravity.
    Vec3 velocityAt(const Vec3& arm) const;
    /// The change of speed along `direction`, at `arm`, for a unit of impulse there.
    double mobility(const Vec3& arm, const Vec3& direction) const;
    void strike(const Vec3& arm, const Vec3& impulse);
    void shift(const Vec3& by);
    void harm(double damage) { damage_ += damage; }
    /// From the centre of gravity to the corners of the body.
    std::array<Vec3, 4> corners() const;

    /// On the ground, under the centre of gravity.
    const Vec3& position() const { return position_; }
    const TrackPlace& place() const { return place_; }
    /// Level unit vectors: the way that the car points, and the way that the road runs there.
    const Vec3& facing() const { return facing_; }
    const Vec3& roadDirection() const { return roadDirection_; }
    const Vec3& up() const { return up_; }
    Vec3 rollPitchYaw() const;
    Vec3 velocity() const { return forward_ * forwardSpeed_ + left_ * leftSpeed_; }
    double forwardSpeed() const { return forwardSpeed_; }
    double leftSpeed() const { return leftSpeed_; }
    /// Front right, front left, rear right, rear left.
    double wheelSpin(int wheel) const { return wheels_[wheel].spin; }
    const Powertrain& powertrain() const { return powertrain_; }
    double fuel() const;
    double damage() const { return damage_; }
    double mass() const { return model_.setup.mass + fuel(); }

private:
    struct Wheel {
        /// From the centre of gravity.
        double x = 0;
        double y = 0;
        double radius = 0;
        double weightShare = 0;
        double downforce = 0;
        /// Load gained for each newton of tyre force, forwards and to the left.
        double pitchTransfer = 0;
        double rollTransfer = 0;
        double brakeTorque = 0;
        double spin = 0;
        double steerCos = 1;
        double steerSin = 0;
        const Surface* surface = nullptr;
    };
    struct Contact;

    void steer(double command, double seconds);
    void step(const Action& action, double seconds);
    void spinWheels(std::array<Contact, 4>& contacts, const Powertrain::Output& drive, double brake,
                    double seconds) const;
    void settle();
    double axleSpeed() const { return (wheels_[2].spin + wheels_[3].spin) / 2; }

    const CarModel& model_;
    const Track& track_;
    Powertrain powertrain_;
    std::array<Wheel, 4> wheels_;
    /// The least mass that a tyre's force can meet, counting the body's freedom to turn.
    double massAtWheel_ = 0;

    Vec3 position_;
    Vec3 forward_;
    Vec3 left_;
    Vec3 up_;
    Vec3 facing_;
    Vec3 roadDirection_;
    TrackPlace place_;

    double forwardSpeed_ = 0;
    double leftSpeed_ = 0;
    double yawRate_ = 0;
    double steerAngle_ = 0;
    /// These follow their causes with the suspension's lag.
    double forwardForce_ = 0;
    double leftForce_ = 0;
    /// The acceleration with which dips and banked bends press the car down.
    double pressing_ = 0;
    double damage_ = 0;
};

} // namespace simwright::racing
