#include <simwright/Sensor.h>

namespace simwright {
namespace {

constexpr Vec3 gravity{0, 0, -9.80665};

/// Three like axes, each with white noise and a bias that walks.
struct Triad {
    double noiseDensity = 0;
    double biasWalk = 0;
    Vec3 bias;

    void measure(Sample& sample, int channel, const Vec3& truth, double seconds)
    {
        const auto draw = [&random = sample.random()](double sd) {
            return sd > 0 ? Vec3{random.normal(), random.normal(), random.normal()} * sd : Vec3{};
        };
        bias = bias + draw(biasWalk * std::sqrt(seconds));
        const Vec3 reading = truth + bias + draw(noiseDensity / std::sqrt(seconds));
        for (int axis = 0; axis < 3; ++axis) {
            sample.truth(channel)[axis] = truth[axis];
            sample.reading(channel)[axis] = reading[axis];
        }
    }
};

/// An accelerometer and a gyroscope.
class Imu final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("accel_noise_density", 0, "m/s²/√Hz", "The accelerometer's white noise.")
                .within(0, 1e3),
            prop::number("accel_bias_walk", 0, "m/s²/√s", "Its bias walks this far in a second.")
                .within(0, 1e3),
            prop::number("gyro_noise_density", 0, "rad/s/√Hz", "The gyroscope's white noise.").within(0, 1e3),
            prop::number("gyro_bias_walk", 0, "rad/s/√s", "Its bias walks this far in a second.")
                .within(0, 1e3),
        };
    }

    static QJsonObject hostDefaults() { return {{"rate_hz", 100}}; }

    explicit Imu(const Settings& settings)
        : accelerometer_{settings.number("accel_noise_density"), settings.number("accel_bias_walk")},
          gyroscope_{settings.number("gyro_noise_density"), settings.number("gyro_bias_walk")},
          period_(1 / settings.number("rate_hz"))
    {
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {{"acceleration", "m/s²", Meaning::Other, 3, {"x", "y", "z"}},
                {"angular_rate", "rad/s", Meaning::Other, 3, {"x", "y", "z"}}};
    }

    void sample(Sample& sample) override
    {
        const Motion& motion = sample.motion();
        const Quat toSensor = motion.pose.rotation.inverse();
        accelerometer_.measure(sample, 0, toSensor * (motion.acceleration - gravity), period_);
        gyroscope_.measure(sample, 1, toSensor * motion.angularVelocity, period_);
    }

private:
    Triad accelerometer_;
    Triad gyroscope_;
    double period_;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::Imu)
