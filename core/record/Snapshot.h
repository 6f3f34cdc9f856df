#pragma once

#include "core/record/RunRecord.h"

namespace simwright {

/// The layers that the host draws on.
namespace layers {
inline const QString beams = QStringLiteral("beams");
inline const QString captions = QStringLiteral("captions");
inline const QString hits = QStringLiteral("hits");
inline const QString realHits = QStringLiteral("real readings");
} // namespace layers

constexpr Color simulatedColor{0, 140, 220};
constexpr Color realColor{230, 120, 0};

struct MountMark {
    QString name;
    Pose pose;
    /// The scenario path of the body under it, if it has one.
    QString item;
    bool moves = false;
};

struct SensorMark {
    QString id;
    QString item;
    /// Both in the world frame.
    Pose pose;
    Pose mountPose;
    /// Its last reading in words, such as "2.41 m".
    QString reading;
};

/// What the views show of one instant.
struct Snapshot {
    Time time{};
    Shapes shapes;
    std::vector<MountMark> mounts;
    std::vector<SensorMark> sensors;
};

/// A real range or scan, to be drawn from the sensor that it is paired with.
struct RealOverlay {
    QString simChannel;
    SignalPtr real;
    /// Added to the real times.
    Time offset{};
    /// Multiplies the real values.
    double toMetres = 1;
};

Snapshot snapshotAt(const RunRecord& record, Time time, const std::vector<RealOverlay>& overlays = {});

/// One sample in a few words, with its unit.
QString describeReading(const ChannelInfo& info, std::span<const double> values);

} // namespace simwright
