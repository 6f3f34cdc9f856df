#include <simwright/Sensor.h>

namespace simwright {
namespace {

/// A stretch of a circle in the sensor's XY plane. Its length is negative in reverse.
struct Arc {
    double length = 0;
    double turn = 0;
};

double chordShare(double turn)
{
    return std::abs(turn) < 1e-9 ? 1 : std::sin(turn / 2) / (turn / 2);
}

/// What wheels feel of a move: nothing of a slide to the side.
Arc rolledBetween(const Pose& from, const Pose& to)
{
    const Pose move = from.inverse() * to;
    const double turn = std::atan2(move.forward().y, move.forward().x);
    return {move.position.dot({std::cos(turn / 2), std::sin(turn / 2), 0}) / chordShare(turn), turn};
}

struct DeadReckoning {
    double distance = 0;
    double heading = 0;
    double x = 0;
    double y = 0;

    void follow(const Arc& arc)
    {
        const double chord = arc.length * chordShare(arc.turn);
        x += chord * std::cos(heading + arc.turn / 2);
        y += chord * std::sin(heading + arc.turn / 2);
        distance += arc.length;
        heading += arc.turn;
    }

    void write(std::span<double> distanceOut, std::span<double> headingOut, std::span<double> poseOut) const
    {
        distanceOut[0] = distance;
        headingOut[0] = heading;
        poseOut[0] = x;
        poseOut[1] = y;
        poseOut[2] = wrapAngle(heading);
    }
};

/// Wheels that roll along the sensor's +X. Its errors grow with the way gone, and not with time.
class Odometry final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("slip_share", 0, "", "The wheels count this share more than the way gone.")
                .within(-1, 10),
            prop::number("turn_slip_share", 0, "", "They count this share more than each turn.")
                .within(-1, 10),
            prop::number("drift_deg_per_m", 0, "deg/m", "The heading veers left, as with unequal wheels.")
                .within(-360, 360)
                .labelled("Drift"),
            prop::number("distance_walk_m", 0, "m", "The SD of a random error in distance after one metre.")
                .within(0, 100),
            prop::number("heading_walk_deg", 0, "deg", "The SD of a random error in heading after one metre.")
                .within(0, 360),
        };
    }

    static QJsonObject hostDefaults() { return {{"rate_hz", 50}}; }

    explicit Odometry(const Settings& settings)
        : slip_(settings.number("slip_share")),
          turnSlip_(settings.number("turn_slip_share")),
          drift_(radians(settings.number("drift_deg_per_m"))),
          distanceWalk_(settings.number("distance_walk_m")),
          headingWalk_(radians(settings.number("heading_walk_deg")))
    {
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {
            {"distance", "m"}, {"heading", "rad"}, {"pose", "m", Meaning::PlanarPose, 3, {"x", "y", "yaw"}}};
    }

    void sample(Sample& sample) override
    {
        const Arc arc = last_ && *last_ != sample.pose() ? rolledBetween(*last_, sample.pose()) : Arc{};
        last_ = sample.pose();
        const double spread = std::sqrt(std::abs(arc.length));
        Random& random = sample.random();
        true_.follow(arc);
        counted_.follow(
            {arc.length * (1 + slip_) + distanceWalk_ * spread * random.normal(),
             arc.turn * (1 + turnSlip_) + drift_ * arc.length + headingWalk_ * spread * random.normal()});
        true_.write(sample.truth(0), sample.truth(1), sample.truth(2));
        counted_.write(sample.reading(0), sample.reading(1), sample.reading(2));
    }

private:
    double slip_;
    double turnSlip_;
    double drift_;
    double distanceWalk_;
    double headingWalk_;
    std::optional<Pose> last_;
    DeadReckoning true_;
    DeadReckoning counted_;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::Odometry)
