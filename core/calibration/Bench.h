#pragma once

#include "core/registry/Registry.h"

#include <simwright/Channel.h>
#include <simwright/Settings.h>

namespace simwright::calibration {

/// One number of a sensor's sample.
struct Element {
    std::size_t channel = 0;
    int index = 0;
};

/// Runs one sensor and its error chain with no world: at rest, and perhaps facing a wall.
class Bench {
public:
    struct Setup {
        std::optional<double> wallDistance;
        Quat rotation;
    };

    /// Throws InputError for an unknown type or bad settings.
    Bench(const QJsonObject& sensor, const Registry& registry);

    const Settings& settings() const { return settings_; }
    const std::vector<ChannelInfo>& channels() const { return channels_; }
    /// `count` readings of each element, from a fresh sensor.
    std::vector<std::vector<double>> run(const Setup& setup, std::size_t count,
                                         const std::vector<Element>& elements) const;

private:
    const PluginInfo* plugin_;
    Settings settings_;
    std::vector<ChannelInfo> channels_;
};

} // namespace simwright::calibration
