#pragma once

#include <simwright/cardeck/Vehicle.h>

#include <vector>

namespace simwright::cardeck {

/// A corner of a side view, in shares of a section's length, height and width.
struct ProfilePoint {
    double behindFront = 0;
    double height = 0;
    double width = 1;
};

/// A solid that is the same on both sides of its own middle.
struct Piece {
    /// Its side view: over the top from the front, and back along the bottom.
    std::vector<ProfilePoint> outline;
    /// How far left its middle is, as a share of the width.
    double left = 0;
};

using Profile = std::vector<Piece>;

/// One for each section of the vehicle. Vehicles that look alike get the same list.
const std::vector<Profile>& profilesOf(VehicleClass kind, const Build& build);

const Profile& personProfile();

} // namespace simwright::cardeck
