#pragma once

#include <simwright/armlab/Solver.h>

namespace simwright::armlab {

struct TargetsFile {
    /// Never empty.
    std::vector<Pose> poses;
    /// FullPose if the file has rotations.
    Aim aim = Aim::Position;
    /// Without a column z, every z is 0.
    bool hasHeights = true;
};

/// A table with the columns x, y, z and perhaps qx, qy, qz, qw. Other columns are ignored. Throws InputError.
TargetsFile readTargetsFile(const QString& file);

} // namespace simwright::armlab
