#pragma once

#include "core/logs/ChannelStatistics.h"
#include "core/registry/PluginInfo.h"
#include "core/run/ErrorChain.h"
#include "core/run/Outputs.h"
#include "core/run/Schedule.h"

#include <simwright/Sensor.h>

namespace simwright {

struct MountedSensor;

/// Sensors that fire at the same instants and have one latency. The clock sees only these.
struct FiringGroup {
    struct Pending {
        Time arrival;
        MountedSensor* sensor = nullptr;
        std::vector<double> row;
    };

    Schedule schedule;
    Time latency{};
    std::size_t nextFiring = 0;
    std::vector<MountedSensor*> members;
    std::deque<Pending> pending;
};

/// One sensor in a run. What a firing with reused values needs comes first, and lies in the object itself
/// for a sensor of one number: a large layout then runs from the processor's cache.
struct MountedSensor {
    struct Channel {
        /// Its place among the readings.
        std::uint32_t first = 0;
        std::uint32_t width = 0;
        ChannelStatistics* statistics = nullptr;
    };

    /// Its place among the run's sensors, and the key of its watch in the scene.
    std::uint32_t index = 0;
    BodyId carrier = BodyId::None;
    OutputId output{};
    /// Of all channels together.
    std::uint32_t width = 0;
    bool isFixed = false;
    /// It has promised that its last sample holds while its beam is calm.
    bool isSteady = false;
    bool needsTrace = false;
    std::optional<Time> latestTime;
    /// Four parts of `width` each: see below.
    QVarLengthArray<double, 4> values;
    QVarLengthArray<Channel, 1> channels;
    ErrorChain errors;

    const PluginInfo* plugin = nullptr;
    std::unique_ptr<Sensor> sensor;
    /// In the carrier's frame.
    Pose offset;
    Random random;
    const FiringGroup* group = nullptr;
    std::size_t source = 0;
    std::size_t track = 0;

    /// The readings, then their true values.
    std::span<double> row() { return {values.data(), 2 * std::size_t{width}}; }
    std::span<double> readings() { return row().first(width); }
    /// The readings as the sensor gave them, before the errors.
    std::span<double> sampled() { return {values.data() + 2 * std::size_t{width}, width}; }
    /// The last readings that arrived.
    std::span<double> latest() { return {values.data() + 3 * std::size_t{width}, width}; }
};

} // namespace simwright
