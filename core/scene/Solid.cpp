#include "core/scene/Solid.h"

#include "core/scene/NearestPoint.h"

namespace simwright {

Solid::Solid(BodyId id, const Geometry& geometry, const Pose& pose) : geometry_(geometry), id_(id)
{
    if (const auto* mesh = std::get_if<Mesh>(&geometry_))
        meshIndex_ = MeshIndex::of(*mesh);
    ownBounds_ = meshIndex_ ? meshIndex_->bounds() : boundsOf(geometry_);
    moveTo(pose);
}

void Solid::moveTo(const Pose& pose)
{
    pose_ = pose;
    bounds_ = ownBounds_.at(pose);
}

std::optional<Crossing> Solid::intersect(const Ray& ray) const
{
    const Quat back = pose_.rotation.inverse();
    const Ray own{back * (ray.origin - pose_.position), back * ray.direction, ray.maxRange};
    return meshIndex_ ? meshIndex_->intersect(own) : simwright::intersect(geometry_, own);
}

std::optional<Contact> Solid::nearestTo(const Vec3& point, double reach) const
{
    const Vec3 own = pose_.rotation.inverse() * (point - pose_.position);
    const std::optional<Contact> nearest =
        meshIndex_ ? meshIndex_->nearestTo(own, reach) : nearestOn(geometry_, own);
    if (!nearest || nearest->distance > reach)
        return std::nullopt;
    return Contact{id_, nearest->distance, pose_ * nearest->point, pose_.rotation * nearest->normal};
}

void Solid::searchAxis(BeamSearch& search) const
{
    const Ray& axis = search.axis();
    if (const std::optional<Crossing> crossing = intersect(axis)) {
        const Vec3 normal = pose_.rotation * crossing->normal;
        search.offer({crossing->distance, axis.origin + axis.direction * crossing->distance,
                      normal.dot(axis.direction) > 0 ? -normal : normal, id_});
    }
}

void Solid::searchSurface(BeamSearch& search) const
{
    if (!search.mayReach(bounds_))
        return;
    if (meshIndex_) {
        meshIndex_->search(search, pose_, id_);
        return;
    }
    if (!facets_)
        facets_ = std::make_unique<Facets>(tessellate(geometry_));
    facets_->search(search, pose_, id_);
}

} // namespace simwright
