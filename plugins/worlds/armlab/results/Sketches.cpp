#include "Sketches.h"

#include <armlab/scenery/Look.h>

#include <algorithm>

namespace simwright::armlab {

void Trail::extend(const Vec3& from, const Vec3& to, bool forgets)
{
    if (!ends_.empty() && ends_.back() == from && inLast_ < stride_ && !forgets) {
        ends_.back() = to;
        ++inLast_;
        return;
    }
    ends_.insert(ends_.end(), {from, to});
    inLast_ = 1;
    if (ends_.size() <= 2 * mostSegments_)
        return;
    std::vector<Vec3> kept;
    for (std::size_t i = forgets ? 2 : 0; i < ends_.size(); i += 2) {
        if (!forgets && i % 4 == 2 && kept.back() == ends_[i])
            kept.back() = ends_[i + 1];
        else
            kept.insert(kept.end(), {ends_[i], ends_[i + 1]});
    }
    // Segments that do not join up cannot be merged.
    if (kept.size() == ends_.size())
        kept.erase(kept.begin(), kept.begin() + 2);
    else if (!forgets)
        stride_ *= 2;
    ends_ = std::move(kept);
}

Shape Trail::shape(const Color& color) const
{
    return {Lines{ends_, 2}, {}, color, {}, "traces"};
}

Shapes reachMarks(const Chain& chain, std::span<const Pose> poses)
{
    const auto isHinge = [](const ChainJoint& joint) { return joint.type == JointType::Hinge; };
    if (!chain.isPlanar || chain.joints.empty() || !std::ranges::all_of(chain.joints, isHinge))
        return {};
    double reach = chain.tip.position.length();
    for (const ChainJoint& joint : std::span(chain.joints).subspan(1))
        reach += joint.origin.position.length();
    const Pose centre = poses[chain.root] * chain.joints.front().origin * Pose{{0, 0, -reach / 20}};
    return {{Geometry(Cylinder{reach, reach / 1000}), centre, {120, 150, 190, 20}, {}, "reach"}};
}

Shapes skeleton(const Model& model, std::span<const Pose> poses, const Color& color, const QString& layer)
{
    if (Shapes thinned = figureMarks(model, poses, {{}, color, layer}); !thinned.empty())
        return thinned;
    Lines lines{{}, 2.5};
    Points joints{{}, 7};
    for (LinkIndex link = 1; link < poses.size(); ++link) {
        lines.ends.insert(lines.ends.end(),
                          {poses[model.figure.links[link].parent].position, poses[link].position});
        joints.points.push_back(poses[link].position);
    }
    return {{std::move(lines), {}, color, {}, layer}, {std::move(joints), {}, color, {}, layer}};
}

} // namespace simwright::armlab
