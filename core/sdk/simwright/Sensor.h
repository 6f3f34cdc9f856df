#pragma once

#include <simwright/Channel.h>
#include <simwright/Plugin.h>
#include <simwright/Random.h>
#include <simwright/Scene.h>
#include <simwright/Settings.h>

namespace simwright {

/// Another sensor, as one sensor sees it.
struct Neighbour {
    QString id;
    QString type;
    Pose pose;
    /// Its latest firing at or before this instant, if any, and its next one.
    std::optional<Time> lastFiring;
    std::optional<Time> nextFiring;
};

/// All that a sensor knows at one firing, and where it puts its readings.
class Sample {
public:
    virtual ~Sample() = default;

    virtual Time time() const = 0;
    /// The sensor's own frame, which looks along +X.
    virtual const Motion& motion() const = 0;
    virtual const SceneQuery& scene() const = 0;
    /// The body under the mount, or BodyId::None.
    virtual BodyId carrier() const = 0;
    /// This sensor's own stream.
    virtual Random& random() = 0;
    virtual std::vector<Neighbour> neighbours(double radius) const = 0;
    /// A named value that the world gives at the mount, such as "air_temperature_c" or "joint_position".
    virtual std::optional<double> quantity(const QString& name) const = 0;

    /// The reading of a channel, by its index in Sensor::channels. It starts as `noReturn`.
    /// The host applies the error chain to it afterwards.
    virtual std::span<double> reading(int channel) = 0;
    /// The true value. Use it where the sensor models errors of its own; if left alone it equals the reading.
    virtual std::span<double> truth(int channel) = 0;

    void set(int channel, double value) { reading(channel)[0] = value; }
    const Pose& pose() const { return motion().pose; }
};

/// One mounted sensor in one run. It may keep state between samples.
/// The host owns mounting, rate, phase, latency and the error chain.
class Sensor {
public:
    virtual ~Sensor() = default;

    virtual std::vector<ChannelInfo> channels() const = 0;
    virtual void sample(Sample& sample) = 0;
    /// In the sensor's frame. If it is empty, the host draws the queries that `sample` makes.
    virtual Shapes fieldOfView() const { return {}; }
    /// A promise that `sample` gives the same values for as long as the sensor stays put and nothing moves
    /// inside this beam, which is in the sensor's frame. The host then reuses them with fresh errors.
    /// It asks after each sample, so the beam may end at the last hit.
    virtual std::optional<Beam> steadyWithin() const { return std::nullopt; }
};

class SensorPlugin : public Plugin {
public:
    virtual std::unique_ptr<Sensor> create(const Settings& settings) const = 0;
    /// Other defaults for the host's properties: {"rate_hz": 40, "errors": {"quantum": 0.01}}.
    virtual QJsonObject hostDefaults() const { return {}; }
};

/// The plugin of a sensor class that has a static `properties()`, a constructor from Settings,
/// and perhaps a static `hostDefaults()`.
template <class SensorClass>
class SensorPluginOf final : public SensorPlugin {
public:
    Schema properties() const override { return SensorClass::properties(); }

    std::unique_ptr<Sensor> create(const Settings& settings) const override
    {
        return std::make_unique<SensorClass>(settings);
    }

    QJsonObject hostDefaults() const override
    {
        if constexpr (requires { SensorClass::hostDefaults(); })
            return SensorClass::hostDefaults();
        else
            return {};
    }
};

} // namespace simwright

#define SIMWRIGHT_SENSOR(Class) SIMWRIGHT_PLUGIN(simwright::SensorPluginOf<Class>)
