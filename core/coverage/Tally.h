#pragma once

#include "core/coverage/Coverage.h"

namespace simwright::coverage {

/// Counts sensors into the cells of a map: each once in each cell where it sees the target.
class Tally {
public:
    /// Solid fields must meet the target within `forSolids`, and rays within `forRays`.
    Tally(Map& map, const Heights& forSolids, const Heights& forRays);

    void add(const Viewer& viewer, const SceneQuery& scene);

private:
    void addSolid(const Geometry& geometry, const Pose& pose);
    void addLines(const Lines& lines, const Pose& pose);
    void addScans();
    void addRay(const Vec3& from, const Vec3& to);
    void mark(std::size_t cell);

    Map& map_;
    Heights forSolids_;
    Heights forRays_;
    double stripWidth_;
    /// The number of the last viewer that saw each cell.
    std::vector<std::uint32_t> seenBy_;
    std::uint32_t number_ = 0;
    const Viewer* viewer_ = nullptr;
    const SceneQuery* scene_ = nullptr;
};

} // namespace simwright::coverage
