#include "core/scene/Facets.h"

#include "core/scene/BoundsTree.h"

#include <algorithm>

namespace simwright {

Facets::Facets(Mesh mesh)
    : mesh_(std::move(mesh)),
      triangles_(mesh_->triangles.size()),
      runs_((triangles_.size() + runLength - 1) / runLength)
{
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
        for (const Vec3& corner : triangleOf(*mesh_, i))
            triangles_[i].add(corner);
        runs_[i / runLength].add(triangles_[i]);
    }
}

void Facets::search(BeamSearch& search, const Pose& pose, BodyId body) const
{
    const Pose toBeam = search.beam().pose.inverse() * pose;
    const Bounds reach = search.boundsAt(toBeam.inverse());
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        if (!overlap(runs_[run], reach))
            continue;
        for (std::size_t i = run * runLength; i < std::min((run + 1) * runLength, triangles_.size()); ++i) {
            if (overlap(triangles_[i], reach))
                search.offer(triangleOf(*mesh_, i), toBeam, body);
        }
    }
}

} // namespace simwright
