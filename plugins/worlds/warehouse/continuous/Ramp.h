#pragma once

namespace simwright::warehouse {

/// Of travel along a line, or of a turn.
struct Limits {
    double speed = 0;
    double acceleration = 0;
    double braking = 0;
};

/// The quickest way to stand `distance` further on: reach a speed, keep it, and brake.
class Ramp {
public:
    struct State {
        double distance = 0;
        double speed = 0;
        double acceleration = 0;
    };

    Ramp() = default;
    /// There must be room to brake. With a speed limit of 0 it stops short, and never ends.
    Ramp(double speed, double distance, const Limits& limits);

    State at(double seconds) const;
    double duration() const { return end_; }

private:
    double startSpeed_ = 0;
    double peakSpeed_ = 0;
    double firstAcceleration_ = 0;
    double braking_ = 0;
    double distance_ = 0;
    double peakFrom_ = 0;
    double peakUntil_ = 0;
    double end_ = 0;
};

} // namespace simwright::warehouse
