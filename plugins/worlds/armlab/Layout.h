#pragma once

#include <armlab/targets/Routes.h>

namespace simwright::armlab {

/// Where the solvers' copies of the figure stand.
struct Layout {
    /// By copy: from the figure's own place. The first is zero.
    std::vector<Vec3> shifts;
    /// By copy: where its caption goes, before the shift.
    std::vector<Vec3> captions;
};

/// Side by side, the copies stand in a grid whose cells hold the figure, its routes and its obstacles.
Layout layOut(const Model& model, const Posture& posture, std::span<const Route> routes,
              std::span<const Body> obstacles, std::size_t copies, bool isSideBySide);

} // namespace simwright::armlab
