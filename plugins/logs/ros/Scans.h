#pragma once

#include "Frames.h"
#include "Output.h"

#include <deque>

namespace simwright::ros {

struct Scan {
    Time time;
    double firstAngle = 0;
    double angleStep = 0;
    std::vector<double> ranges;
    std::vector<double> intensities;
};

/// Holds scans until the bag's end, when it is known where their scanner was and which way up.
class Scans {
public:
    /// Throws Unreadable.
    void add(const std::string& name, const std::string& frame, Scan scan);
    /// Writes NAME, NAME.intensities and, if the bag tells, the scanner's NAME.pose.
    void write(const Frames& frames, const Settings& options, Output& output);

private:
    struct Scanner {
        std::string frame;
        std::deque<Scan> scans;
    };

    std::map<std::string, Scanner> scanners_;
};

} // namespace simwright::ros
