#pragma once

#include <simwright/Channel.h>

namespace simwright::rig {

struct ScanMapParameters {
    double cellSize = 0;
    /// A cell is occupied if at least this share of the beams that enter it end there.
    double occupiedShare = 0;
    double segmentLength = 0;
    double fitRadius = 0;
    double maxRange = 0;
};

struct Segment {
    Vec3 from;
    Vec3 to;
};

/// A short piece of surface for each occupied cell, along a line fitted to the hits around it.
/// `scans` is one level ring in metres, and `poses` holds the scanner's x, y and yaw.
std::vector<Segment> mapFromScans(const Series& scans, const Series& poses,
                                  const ScanMapParameters& parameters);

} // namespace simwright::rig
