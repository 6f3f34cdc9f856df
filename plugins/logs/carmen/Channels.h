#pragma once

#include "Survey.h"

#include <simwright/LogReader.h>

namespace simwright::carmen {

/// Turns a log's messages into samples, in the order of the file.
class Channels {
public:
    /// The first of `lasers` gives "scan" and "pose", and the second "rear_scan" and "rear_pose".
    Channels(const std::vector<Laser>& lasers, const Settings& options, LogSink& sink);

    void add(const Message& message, qint64 line);

private:
    /// Makes equal times distinct by a nanosecond, so that each sample can be told by its time.
    class Clock {
    public:
        Time distinct(Time time) { return time + Time(uses_[time.count()]++); }

    private:
        QHash<qint64, qint64> uses_;
    };

    struct ScanStream {
        Laser laser;
        StreamId id;
        Clock clock;
        qint64 count = 0;
    };

    struct PoseStream {
        std::optional<StreamId> id;
        Clock clock;
    };

    void addScan(const Scan& scan, qint64 line);
    void addPose(const RobotPose& pose);
    PlanarPose laserPose(const Scan& scan, const Laser& laser, qint64 line);

    LogSink& sink_;
    QString kept_;
    double rate_;
    std::vector<ScanStream> scans_;
    PoseStream odometry_;
    PoseStream truePoses_;
    std::optional<PlanarPose> lastOdometry_;
    /// The time of the last main scan, when times come from counting.
    Time countedTime_{};
};

} // namespace simwright::carmen
