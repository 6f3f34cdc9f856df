#include "core/scene/MeshIndex.h"

#include "core/scene/NearestPoint.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace simwright {

std::shared_ptr<const MeshIndex> MeshIndex::of(const Mesh& mesh)
{
    static std::mutex mutex;
    static std::map<const TriangleMesh*, std::weak_ptr<const MeshIndex>> known;
    static std::size_t sweepAt = 64;

    const std::scoped_lock lock(mutex);
    if (known.size() >= sweepAt) {
        std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
        sweepAt = known.size() * 2 + 64;
    }
    std::shared_ptr<const MeshIndex> index = known[mesh.get()].lock();
    if (!index)
        known[mesh.get()] = index = std::make_shared<MeshIndex>(mesh);
    return index;
}

MeshIndex::MeshIndex(Mesh mesh)
    : mesh_(std::move(mesh)),
      bounds_(boundsOf(mesh_)),
      scene_(embree::newScene(RTC_SCENE_FLAG_ROBUST, RTC_BUILD_QUALITY_MEDIUM))
{
    if (!mesh_->triangles.empty()) {
        RTCGeometry geometry = rtcNewGeometry(embree::device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* coordinate = static_cast<float*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                       RTC_FORMAT_FLOAT3, 3 * sizeof(float),
                                                                       mesh_->vertices.size()));
        // Centring keeps single precision good for a mesh in survey coordinates.
        for (const Vec3& vertex : mesh_->vertices) {
            for (int axis = 0; axis < 3; ++axis)
                *coordinate++ = static_cast<float>((vertex - bounds_.centre())[axis]);
        }
        using Corners = std::array<std::uint32_t, 3>;
        std::ranges::copy(mesh_->triangles, static_cast<Corners*>(rtcSetNewGeometryBuffer(
                                                geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                sizeof(Corners), mesh_->triangles.size())));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
    }
    embree::commit(scene_.get());
    constexpr std::size_t mostFacets = 4096;
    if (mesh_->triangles.size() <= mostFacets)
        facets_.emplace(mesh_);
}

std::optional<Crossing> MeshIndex::intersect(const Ray& ray) const
{
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query = embree::toRayHit({ray.origin - bounds_.centre(), ray.direction, ray.maxRange});
    // Skips the surface that the ray starts on.
    query.ray.tnear = 1e-5F;
    rtcIntersect1(scene_.get(), &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;

    const Triangle triangle = triangleOf(*mesh_, query.hit.primID);
    const Vec3 normal = normalOf(triangle);
    const double rate = normal.dot(ray.direction);
    const double distance =
        std::abs(rate) > 1e-4 ? normal.dot(triangle[0] - ray.origin) / rate : query.ray.tfar;
    if (distance > ray.maxRange)
        return std::nullopt;
    return Crossing{std::max(0.0, distance), normal};
}

std::optional<Contact> MeshIndex::nearestTo(const Vec3& point, double reach) const
{
    struct Best {
        double distance;
        Vec3 point;
        std::optional<unsigned> triangle;
    } best{reach, {}, {}};
    const auto offer = [&](unsigned triangle) {
        // Most triangles of a rounded body lie wholly behind the plane that touches it at the best point.
        const Vec3 way = best.point - point;
        const auto isBehind = [&](std::uint32_t corner) {
            return (mesh_->vertices[corner] - best.point).dot(way) > 1e-9;
        };
        if (best.triangle && std::ranges::all_of(mesh_->triangles[triangle], isBehind))
            return best.distance;
        const Vec3 nearest = nearestOn(triangleOf(*mesh_, triangle), point);
        const double distance = (nearest - point).length();
        // A tie goes to the first triangle, whatever the order of the tree.
        if (distance < best.distance || (distance == best.distance && triangle < best.triangle.value_or(~0U)))
            best = {distance, nearest, triangle};
        return best.distance;
    };
    if (reach >= 0)
        embree::forEachNear(scene_.get(), point - bounds_.centre(), reach, std::ref(offer));
    if (!best.triangle)
        return std::nullopt;
    const Vec3 normal = best.distance > 1e-12 ? (point - best.point) / best.distance
                                              : normalOf(triangleOf(*mesh_, *best.triangle));
    return Contact{BodyId::None, best.distance, best.point, normal};
}

void MeshIndex::search(BeamSearch& search, const Pose& pose, BodyId body) const
{
    if (facets_) {
        facets_->search(search, pose, body);
        return;
    }
    const Pose toBeam = search.beam().pose.inverse() * pose;
    const Vec3 origin = toBeam.inverse().position - bounds_.centre();
    embree::forEachNear(scene_.get(), origin, search.reach(), [&](unsigned triangle) {
        search.offer(triangleOf(*mesh_, triangle), toBeam, body);
        return search.reach();
    });
}

} // namespace simwright
