#pragma once

#include "racing/analysis/TrackStudy.h"

#include <deque>

namespace simwright::racing {

/// The shortest and the minimum-curvature line, each on a layer of its own.
Shapes drawLines(const TrackStudy& study);

/// The last lap's length of a car's path, coloured by speed.
class SpeedTrail {
public:
    explicit SpeedTrail(const Track& track);

    /// `ground` is the point under the car.
    void add(const Vec3& ground, double speedKmh);
    /// With a scale of the colours below the track.
    Shapes draw() const;

private:
    struct Mark {
        Vec3 point;
        double speedKmh = 0;
        double travelled = 0;
    };

    double lapLength_;
    Vec3 scaleFrom_;
    Vec3 scaleTo_;
    std::deque<Mark> marks_;
};

} // namespace simwright::racing
