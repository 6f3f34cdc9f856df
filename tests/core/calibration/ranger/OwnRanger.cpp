#include <simwright/Sensor.h>

namespace simwright {
namespace {

/// Stands for a user's sensor: its range is neither the first channel, nor called so, nor in metres.
class OwnRanger final : public Sensor {
public:
    static Schema properties() { return {}; }
    explicit OwnRanger(const Settings&) {}

    std::vector<ChannelInfo> channels() const override
    {
        return {{"supply", "V"}, {"gap", "cm", Meaning::Range}};
    }

    void sample(Sample& sample) override
    {
        sample.set(0, 5);
        if (const auto hit = sample.scene().cast({sample.pose().position, sample.pose().forward(), 20}))
            sample.set(1, 100 * hit->distance);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::OwnRanger)
