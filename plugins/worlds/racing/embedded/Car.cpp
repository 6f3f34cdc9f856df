#include "racing/embedded/Car.h"

namespace simwright::racing {
namespace {

constexpr double gravity = 9.80665;
constexpr int stepsInTick = 4;
constexpr int mostRounds = 8;
constexpr double dampingTolerance = 0.03;
/// The lags of the suspension, in seconds.
constexpr double transferLag = 0.04;
constexpr double heaveLag = 0.15;
/// Below this a braked car stands, where a slipping tyre would creep down a slope.
constexpr double standstill = 0.05;

/// What is left of `push` after dry friction of at most `friction`.
double afterFriction(double push, double friction)
{
    return push - std::clamp(push, -friction, friction);
}

} // namespace

/// A tyre during one step, in the frame of its wheel.
struct Car::Contact {
    double rolling = 0;
    double sideways = 0;
    /// The force at a friction coefficient of 1.
    double grip = 0;
    /// Slip for each m/s of sliding.
    double perSpeed = 0;
    /// Force for each m/s of sliding.
    double damping = 0;
    double spin = 0;

    double dampingAt(const Tyre& tyre, double radius) const
    {
        const double spinning = spin * radius - rolling;
        return grip * perSpeed * tyre.secant(std::sqrt(spinning * spinning + sideways * sideways) * perSpeed);
    }
};

Car::Car(const CarModel& model, const Track& track, const TrackPlace& start)
    : model_(model), track_(track), powertrain_(model.setup), position_(track.point(start)), place_(start)
{
    const CarSetup& car = model.setup;
    double spread = 0;
    for (int i = 0; i < 4; ++i) {
        const bool front = i < 2;
        const double side = i % 2 == 0 ? -1 : 1;
        const double share = front ? car.frontWeightShare : 1 - car.frontWeightShare;
        const double axleWidth = front ? car.frontTrack : car.rearTrack;
        wheels_[i] = {.x = (front ? 1 : -1) * (1 - share) * car.wheelbase,
                      .y = side * axleWidth / 2,
                      .radius = front ? car.frontRadius : car.rearRadius,
                      .weightShare = share / 2,
                      .downforce = (front ? model.air.frontDownforce : model.air.rearDownforce) / 2,
                      .pitchTransfer = (front ? -0.5 : 0.5) * car.massCentreHeight / car.wheelbase,
                      .rollTransfer = -side * share * car.massCentreHeight / axleWidth,
                      .brakeTorque = front ? car.frontBrakeTorque : car.rearBrakeTorque};
        spread += wheels_[i].x * wheels_[i].x + wheels_[i].y * wheels_[i].y;
    }
    massAtWheel_ = std::min(car.mass / 4, car.yawInertia / spread);
    const double heading = track.section(start).heading;
    forward_ = {std::cos(heading), std::sin(heading), 0};
    settle();
}

double Car::fuel() const
{
    const double burnt = powertrain_.work() * model_.setup.litresPerKilowattHour * (1 / 3.6e6);
    return model_.burnsFuel ? std::max(0.0, model_.setup.fuel - burnt) : model_.setup.fuel;
}

void Car::rev(double throttle, double seconds)
{
    for (int i = 0; i < stepsInTick; ++i)
        powertrain_.step(throttle, 1, 0, seconds / stepsInTick);
}

void Car::drive(const Action& action, double seconds)
{
    powertrain_.select(action.gear, action.clutch, axleSpeed());
    steer(action.steer, seconds);

    // The way travelled, in the frame that the car has now. Its angles are small.
    double ahead = 0;
    double aside = 0;
    double turned = 0;
    const double stepSeconds = seconds / stepsInTick;
    for (int i = 0; i < stepsInTick; ++i) {
        step(action, stepSeconds);
        turned += yawRate_ * stepSeconds;
        const double cosine = 1 - turned * turned / 2;
        ahead += (forwardSpeed_ * cosine - leftSpeed_ * turned) * stepSeconds;
        aside += (leftSpeed_ * cosine + forwardSpeed_ * turned) * stepSeconds;
    }
    const bool held = action.brake > 0.05 && axleSpeed() == 0;
    if (held && std::abs(forwardSpeed_) + std::abs(leftSpeed_) + std::abs(yawRate_) < standstill) {
        forwardSpeed_ = leftSpeed_ = yawRate_ = 0;
        return;
    }
    position_ = position_ + forward_ * ahead + left_ * aside;
    forward_ = forward_ + left_ * (turned + turned * turned * turned / 3);

    const Vec3 upBefore = up_;
    settle();
    pressing_ += (velocity().dot(upBefore - up_) - pressing_ * seconds) / heaveLag;
}

void Car::steer(double command, double seconds)
{
    const CarSetup& car = model_.setup;
    const double most = radians(car.steerRateDeg) * seconds;
    steerAngle_ += std::clamp(command * radians(car.steerLockDeg) - steerAngle_, -most, most);
    // Ackermann: the inner wheel takes the angle, and the outer one turns about the same centre.
    const double tangent = std::tan(steerAngle_);
    for (Wheel& wheel : std::span(wheels_).first(2)) {
        const bool outer = wheel.y * tangent < 0;
        const double own =
            outer ? tangent / (1 + std::abs(tangent) * car.frontTrack / car.wheelbase) : tangent;
        wheel.steerCos = 1 / std::sqrt(1 + own * own);
        wheel.steerSin = own * wheel.steerCos;
    }
}

void Car::step(const Action& action, double seconds)
{
    const Tyre& tyre = model_.tyre;
    const double weight = mass() * (gravity * up_.z + pressing_);
    const double perRestLoad = 1 / (model_.setup.mass * gravity);
    const double steadyAbove = tyre.secant(0) * seconds / (1.5 * massAtWheel_);

    std::array<Contact, 4> contacts;
    for (int i = 0; i < 4; ++i) {
        const Wheel& wheel = wheels_[i];
        Contact& contact = contacts[i];
        const double ahead = forwardSpeed_ - yawRate_ * wheel.y;
        const double aside = leftSpeed_ + yawRate_ * wheel.x;
        contact.rolling = ahead * wheel.steerCos + aside * wheel.steerSin;
        contact.sideways = aside * wheel.steerCos - ahead * wheel.steerSin;
        const double load =
            std::max(0.0, weight * wheel.weightShare + wheel.downforce * forwardSpeed_ * forwardSpeed_ +
                              wheel.pitchTransfer * forwardForce_ + wheel.rollTransfer * leftForce_);
        contact.grip =
            load * wheel.surface->friction * tyre.loadFactor(load * perRestLoad / wheel.weightShare);
        // At a walking pace slip is measured against a higher speed, or the tyre would be too stiff for the
        // step.
        contact.perSpeed = 1 / std::max({std::abs(contact.rolling), std::abs(contact.sideways),
                                         contact.grip * steadyAbove, 0.1});
        contact.spin = wheel.spin;
        contact.damping = contact.dampingAt(tyre, wheel.radius);
    }

    // A tyre's damping depends on the spin that it leads to. Only a sudden change of slip takes a second
    // round.
    const Powertrain::Output drive = powertrain_.step(action.accel, action.clutch, axleSpeed(), seconds);
    for (int round = 1;; ++round) {
        spinWheels(contacts, drive, action.brake, seconds);
        std::array<double, 4> damping{};
        bool settled = true;
        for (int i = 0; i < 4; ++i) {
            damping[i] = contacts[i].dampingAt(tyre, wheels_[i].radius);
            settled &= std::abs(damping[i] - contacts[i].damping) <= dampingTolerance * damping[i];
        }
        if (settled || round == mostRounds)
            break;
        for (int i = 0; i < 4; ++i)
            contacts[i].damping = damping[i];
    }
    for (int i = 0; i < 4; ++i)
        wheels_[i].spin = contacts[i].spin;
    powertrain_.follow(axleSpeed());

    double forwardForce = 0;
    double leftForce = 0;
    double moment = 0;
    for (int i = 0; i < 4; ++i) {
        const Wheel& wheel = wheels_[i];
        const Contact& contact = contacts[i];
        const double along = contact.damping * (wheel.spin * wheel.radius - contact.rolling);
        const double across = -contact.damping * contact.sideways;
        const double ahead = along * wheel.steerCos - across * wheel.steerSin;
        const double aside = across * wheel.steerCos + along * wheel.steerSin;
        forwardForce += ahead;
        leftForce += aside;
        moment += wheel.x * aside - wheel.y * ahead;
    }
    forwardForce_ += (forwardForce - forwardForce_) * (seconds / transferLag);
    leftForce_ += (leftForce - leftForce_) * (seconds / transferLag);

    const double drag =
        model_.air.drag * (model_.feelsDamage ? 1 + damage_ * (1 / wreckedAt) : 1) * std::abs(forwardSpeed_);
    const double perMass = 1 / mass();
    const double ahead =
        forwardSpeed_ + ((forwardForce - drag * forwardSpeed_) * perMass - gravity * forward_.z) * seconds;
    const double aside =
        leftSpeed_ + ((leftForce - drag * leftSpeed_) * perMass - gravity * left_.z) * seconds;
    yawRate_ += moment * seconds / model_.setup.yawInertia;
    const double turn = yawRate_ * seconds;
    const double cosine = 1 - turn * turn / 2;
    forwardSpeed_ = ahead * cosine + aside * turn;
    leftSpeed_ = aside * cosine - ahead * turn;
}

/// A wheel is far too light for an explicit step, so each solves `resistance * spin = push` for the step's
/// end.
void Car::spinWheels(std::array<Contact, 4>& contacts, const Powertrain::Output& drive, double brake,
                     double seconds) const
{
    const double inertia = model_.setup.wheelInertia / seconds;
    const double weight = mass() * gravity;
    const double engineShare = drive.inertia / (2 * seconds);
    std::array<double, 4> yield{};
    std::array<double, 4> push{};
    for (int i = 0; i < 4; ++i) {
        const Wheel& wheel = wheels_[i];
        const Contact& contact = contacts[i];
        const double driven = i < 2 ? 0 : drive.torque / 2 + engineShare * axleSpeed();
        yield[i] = 1 / (inertia + contact.damping * wheel.radius * wheel.radius);
        push[i] =
            afterFriction(inertia * wheel.spin + contact.damping * wheel.radius * contact.rolling + driven,
                          brake * wheel.brakeTorque +
                              wheel.surface->rollingResistance * weight * wheel.weightShare * wheel.radius);
    }
    const double axle = (push[2] * yield[2] + push[3] * yield[3]) / (2 + engineShare * (yield[2] + yield[3]));
    push[2] -= engineShare * axle;
    push[3] -= engineShare * axle;
    const double lock = model_.setup.differentialLock * std::max(drive.torque, 0.0) / 2;
    const double passed =
        std::clamp((push[2] * yield[2] - push[3] * yield[3]) / (yield[2] + yield[3]), -lock, lock);
    push[2] -= passed;
    push[3] += passed;
    for (int i = 0; i < 4; ++i)
        contacts[i].spin = push[i] * yield[i];
}

/// Finds the ground under the car, and lays the car's axes in it.
void Car::settle()
{
    place_ = track_.locate(position_.x, position_.y, place_.piece);
    const TrackPiece& piece = track_.pieces[place_.piece];
    const double heading = piece.heading + piece.curvature * piece.length * place_.share;
    roadDirection_ = {std::cos(heading), std::sin(heading), 0};
    const Vec3 roadLeft{-roadDirection_.y, roadDirection_.x, 0};

    constexpr double probe = 0.1;
    const auto height = [&](double share, double offset) {
        return track_.groundHeight({place_.piece, share, 0, offset});
    };
    position_.z = height(place_.share, place_.offset);
    const double run = piece.length * std::max(0.2, 1 - piece.curvature * place_.offset);
    const double rise = (height(1, place_.offset) - height(0, place_.offset)) / run;
    const double tilt = (height(place_.share, place_.offset + probe) - position_.z) * (1 / probe);
    up_ = (Vec3{0, 0, 1} - roadDirection_ * std::clamp(rise, -2.0, 2.0) - roadLeft * tilt).normalized();
    forward_ = (forward_ - up_ * forward_.dot(up_)).normalized();
    left_ = up_.cross(forward_);
    facing_ = Vec3{forward_.x, forward_.y, 0}.normalized();

    for (Wheel& wheel : wheels_) {
        TrackPlace under = place_;
        under.offset += wheel.x * forward_.dot(roadLeft) + wheel.y * left_.dot(roadLeft);
        wheel.surface = &track_.surfaceAt(under);
    }
}

Vec3 Car::rollPitchYaw() const
{
    return {std::atan2(left_.z, up_.z), -std::asin(forward_.z), std::atan2(forward_.y, forward_.x)};
}

Vec3 Car::velocityAt(const Vec3& arm) const
{
    const Vec3 centre = velocity();
    return {centre.x - yawRate_ * arm.y, centre.y + yawRate_ * arm.x, 0};
}

double Car::mobility(const Vec3& arm, const Vec3& direction) const
{
    const double lever = arm.cross(direction).z;
    return 1 / mass() + lever * lever / model_.setup.yawInertia;
}

void Car::strike(const Vec3& arm, const Vec3& impulse)
{
    forwardSpeed_ += impulse.dot(forward_) / mass();
    leftSpeed_ += impulse.dot(left_) / mass();
    // The steps assume small angles, and a real body would crumple before it spun faster.
    constexpr double fastestSpin = 12;
    yawRate_ =
        std::clamp(yawRate_ + arm.cross(impulse).z / model_.setup.yawInertia, -fastestSpin, fastestSpin);
}

void Car::shift(const Vec3& by)
{
    position_ = position_ + by;
    settle();
}

std::array<Vec3, 4> Car::corners() const
{
    const Vec3 ahead = facing_ * (model_.setup.length / 2);
    const Vec3 aside = Vec3{-facing_.y, facing_.x, 0} * (model_.setup.width / 2);
    return {ahead - aside, ahead + aside, -ahead - aside, -ahead + aside};
}

} // namespace simwright::racing
