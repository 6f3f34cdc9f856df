#include <simwright/Sensor.h>

using namespace simwright;

/// A continuous-wave radar. It reports the fastest thing that it can see, as positive if that approaches.
class DopplerRadar : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("carrier_ghz", 24.125, "GHz", "The frequency that it sends.").within(1, 300),
            prop::number("beam_angle_deg", 40, "deg", "The full width of its cone.").within(1, 160),
            prop::number("max_range_m", 50, "m", "Nothing is seen beyond this.").within(0.1, 1000),
        };
    }

    explicit DopplerRadar(const Settings& settings)
        : wavelength_(0.299792458 / settings.number("carrier_ghz")),
          halfAngle_(radians(settings.number("beam_angle_deg")) / 2),
          maxRange_(settings.number("max_range_m"))
    {
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {{.name = "speed", .unit = "m/s", .meaning = Meaning::Speed}, {.name = "shift", .unit = "Hz"}};
    }

    void sample(Sample& sample) override
    {
        const SceneQuery& scene = sample.scene();
        const Vec3 origin = sample.pose().position;
        std::optional<double> fastest;
        for (const Hit& hit : scene.allIn({sample.pose(), maxRange_, halfAngle_})) {
            const Vec3 outwards = (hit.point - origin).normalized();
            const double speed =
                (sample.motion().velocity - scene.motion(hit.body).velocityAt(hit.point)).dot(outwards);
            if (hit.distance <= 0 || (fastest && std::abs(speed) <= std::abs(*fastest)))
                continue;
            if (const auto first = scene.cast({origin, outwards, hit.distance});
                !first || first->body == hit.body)
                fastest = speed;
        }
        if (fastest) {
            sample.set(0, *fastest);
            sample.set(1, 2 * *fastest / wavelength_);
        }
    }

private:
    double wavelength_;
    double halfAngle_;
    double maxRange_;
};

SIMWRIGHT_SENSOR(DopplerRadar)
