#pragma once

#include <simwright/Services.h>

#include <optional>

namespace simwright {

/// What the JSON file of a League of Robot Runners problem says.
struct Instance {
    // These are absolute, and exist.
    QString mapFile;
    QString agentFile;
    QString taskFile;
    int teamSize = 0;
    double revealedPerRobot = 1;
    /// A choice of the world's "benchmark.assignment".
    QString assignment;
};

/// Throws InputError.
Instance readInstance(const QString& file, Services& services);

/// The instance's entry in a simulation_time.json in its folder, or in one of the two above it.
std::optional<int> stepsOfRound(const QString& instanceFile, Services& services);

} // namespace simwright
