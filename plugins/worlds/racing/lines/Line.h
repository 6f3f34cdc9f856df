#pragma once

#include "racing/lines/Corridor.h"

#include <simwright/racing/Track.h>

namespace simwright::racing {

struct LinePoint {
    /// To the left of the centre line.
    double offset = 0;
    /// On the ground.
    Vec3 position;
    double heading = 0;
    double curvature = 0;
    /// To the next point, in plan view.
    double step = 0;
};

/// A way round a track. Point i lies at the station i times `spacing`.
struct Line {
    double spacing = 0;
    std::vector<LinePoint> points;

    /// Any index, in any lap.
    std::size_t wrapped(std::ptrdiff_t index) const;
    /// Between its points, at any station.
    LinePoint at(double station) const;
    /// The same for a list with a value for each point.
    double valueAt(std::span<const double> values, double station) const;
    std::vector<Vec3> positions() const;
};

Line centreLine(const Track& track);
/// These keep `margin` from both edges, or to the middle where the road is too narrow for that.
Line cheapestLine(const Track& track, double margin, const LineCost& cost);
Line shortestLine(const Track& track, double margin);
Line minimumCurvatureLine(const Track& track, double margin);

// Both measure a closed loop in plan view.
double lengthOf(std::span<const Vec3> loop);
/// The integral of squared curvature along it, in 1/m.
double bendingOf(std::span<const Vec3> loop);

} // namespace simwright::racing
