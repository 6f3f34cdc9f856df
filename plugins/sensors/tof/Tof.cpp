#include <simwright/Sensor.h>

namespace simwright {
namespace {

/// An optical ranger with one narrow beam. Its noise and no-returns are the host's, so they can be fitted.
class Tof final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("min_range_m", 0.03, "m", "A nearer target gives no return.").atLeast(0),
            prop::number("max_range_m", 8, "m", "A farther target gives no return.").within(0.001, 1e4),
            prop::number("beam_angle_deg", 0, "deg", "The cone's full opening angle. 0 is a line.")
                .within(0, 90),
        };
    }

    static QJsonObject hostDefaults()
    {
        return {{"rate_hz", 30},
                {"errors", QJsonObject{{"quantum", 0.001},
                                       {"noise_sd", 0.002},
                                       {"noise_share", 0.002},
                                       {"noise_exponent", 2},
                                       {"no_return_far_share", 1},
                                       {"no_return_range", 7},
                                       {"no_return_width", 0.25}}}};
    }

    explicit Tof(const Settings& settings)
        : minRange_(settings.number("min_range_m")),
          maxRange_(settings.number("max_range_m")),
          halfAngle_(radians(settings.number("beam_angle_deg")) / 2)
    {
        if (minRange_ >= maxRange_)
            throw InputError(settings.problem("min_range_m", "it must be less than max_range_m"));
    }

    std::vector<ChannelInfo> channels() const override { return {{"range", "m", Meaning::Range}}; }

    void sample(Sample& sample) override
    {
        const Pose& pose = sample.pose();
        const std::optional<Hit> hit = halfAngle_ > 0
                                           ? sample.scene().nearestIn({pose, maxRange_, halfAngle_})
                                           : sample.scene().cast({pose.position, pose.forward(), maxRange_});
        sample.truth(0)[0] = hit ? hit->distance : noReturn;
        if (hit && hit->distance >= minRange_)
            sample.set(0, hit->distance);
    }

    Shapes fieldOfView() const override { return {beamShape(envelope())}; }
    std::optional<Beam> steadyWithin() const override { return envelope(); }

private:
    /// A line has no volume to draw or to watch.
    Beam envelope() const { return {{}, maxRange_, std::max(halfAngle_, radians(0.25))}; }

    double minRange_;
    double maxRange_;
    double halfAngle_;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::Tof)
