#include "core/calibration/Bench.h"

#include "core/run/ErrorChain.h"
#include "core/scenario/Validation.h"
#include "core/scene/Scene.h"

#include <simwright/Sensor.h>

#include <QDir>

namespace simwright::calibration {
namespace {

constexpr std::uint64_t seed = 1;

class BenchSample final : public Sample {
public:
    BenchSample(const Bench::Setup& setup, const std::vector<ChannelInfo>& channels)
        : motion_{{{}, setup.rotation}}
    {
        if (setup.wallDistance) {
            const double side = 10 * (1 + *setup.wallDistance);
            scene_.add({.name = "wall",
                        .category = "wall",
                        .geometry = Box{{0.2, side, side}},
                        .pose = {{*setup.wallDistance + 0.1, 0, 0}},
                        .material = {{material::reflectivity, 0.5},
                                     {material::temperatureC, 20},
                                     {material::metal, 0}}});
        }
        for (const ChannelInfo& channel : channels)
            starts_.push_back(starts_.back() + channel.width);
        readings_.resize(starts_.back());
        truths_.resize(starts_.back());
    }

    /// All readings of the instant, for the sensor to fill.
    std::span<double> begin(Time time)
    {
        time_ = time;
        std::ranges::fill(readings_, noReturn);
        return readings_;
    }

    Time time() const override { return time_; }
    const Motion& motion() const override { return motion_; }
    const SceneQuery& scene() const override { return view_; }
    BodyId carrier() const override { return BodyId::None; }
    Random& random() override { return random_; }
    std::vector<Neighbour> neighbours(double) const override { return {}; }
    std::optional<double> quantity(const QString&) const override { return std::nullopt; }
    std::span<double> reading(int channel) override { return part(readings_, channel); }
    std::span<double> truth(int channel) override { return part(truths_, channel); }

private:
    std::span<double> part(std::span<double> all, std::size_t channel) const
    {
        return all.first(starts_.at(channel + 1)).subspan(starts_.at(channel));
    }

    Motion motion_;
    Time time_{};
    Scene scene_{[](BodyId, Time) { return Motion(); }};
    Scene::View view_{scene_, Time{}};
    Random random_{seed, "bench"};
    std::vector<std::size_t> starts_{0};
    std::vector<double> readings_;
    std::vector<double> truths_;
};

} // namespace

Bench::Bench(const QJsonObject& sensor, const Registry& registry)
    : plugin_(registry.find(PluginKind::Sensor, sensor["type"].toString()))
{
    if (!plugin_)
        throw InputError({}, {}, registry.whyMissing(PluginKind::Sensor, sensor["type"].toString()));
    QJsonObject entry = sensor;
    entry["id"] = "sensor";
    settings_ = validate(entry, plugin_->schema, {{}, {}, QDir::currentPath()}, {}).orThrow();
    channels_ = plugin_->guarded([&] { return plugin_->as<SensorPlugin>().create(settings_)->channels(); });
}

std::vector<std::vector<double>> Bench::run(const Setup& setup, std::size_t count,
                                            const std::vector<Element>& elements) const
{
    ErrorChain chain(std::make_shared<ErrorModel>(settings_.group("errors")), seed, "bench");
    chain.setChannels(channels_);
    BenchSample sample(setup, channels_);
    const double rate = settings_.number("rate_hz");
    std::vector<std::vector<double>> series(elements.size());
    plugin_->guarded([&] {
        const std::unique_ptr<Sensor> sensor = plugin_->as<SensorPlugin>().create(settings_);
        for (std::size_t i = 0; i < count; ++i) {
            const std::span<double> readings = sample.begin(fromSeconds(static_cast<double>(i) / rate));
            sensor->sample(sample);
            chain.apply(sample.time(), readings);
            for (std::size_t e = 0; e < elements.size(); ++e)
                series[e].push_back(sample.reading(static_cast<int>(elements[e].channel))[elements[e].index]);
        }
    });
    return series;
}

} // namespace simwright::calibration
