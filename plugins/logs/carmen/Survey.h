#pragma once

#include "Message.h"
#include "NoReturn.h"

#include <simwright/Channel.h>
#include <simwright/Settings.h>

#include <map>

namespace simwright::carmen {

/// How to read the scans of one line type.
struct Laser {
    QString type;
    std::size_t beams = 0;
    ScanLayout layout;
    double metresPerUnit = 1;
    /// In metres. Infinite if the log shows none.
    double noReturnFrom = noReturn;
    /// On the robot.
    Pose mounting;
};

/// What a first pass over a log learns, since no one line tells how to read its scans.
class Survey {
public:
    void add(const Message& message);

    /// The line type for the main scan: a front laser's if there is one. Empty if there are no scans.
    QString mainType() const;
    /// The best line type of the rear laser, or empty.
    QString rearType() const;
    bool has(const QString& type) const { return scans_.contains(type); }

    Laser laser(const QString& file, const QString& type, const Settings& options) const;

private:
    struct Scans {
        std::size_t count = 0;
        std::map<std::size_t, std::size_t> countsByBeams;
        std::map<std::size_t, std::optional<LaserConfig>> configsByBeams;
        RangeCounts ranges;
    };

    QString bestOf(const QStringList& types) const;
    /// The first of these parameters that the log has, or 0.
    double parameter(const QStringList& names) const;
    double statedFieldOfView(bool isRear, std::size_t beams) const;
    Pose mounting(bool isRear) const;

    std::map<QString, Scans> scans_;
    QHash<QString, double> parameters_;
};

bool isRearType(const QString& type);

} // namespace simwright::carmen
