#pragma once

#include <simwright/Channel.h>
#include <simwright/Settings.h>

namespace simwright::replay {

/// A log of laser scans with the scanner's poses. Its reader has the option `scans`, to keep only some.
struct ScanLog {
    QString file;
    QString reader;
    QJsonObject options;
    QString scanChannel;
    QString poseChannel;
    /// A ROS map's YAML file. Empty: the map is built from every other scan.
    QString mapFile;
};

/// The options that differ from their defaults, so that the scenario stays short.
QJsonObject givenOptions(const Schema& schema, const Settings& options);

/// A rig in which a simulated lidar follows the real one, and is compared with it.
QJsonObject scenarioOf(const ScanLog& log, const Series& scans);

} // namespace simwright::replay
