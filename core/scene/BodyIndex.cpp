#include "core/scene/BodyIndex.h"

namespace simwright {
namespace {

struct Cast {
    /// First, so that Embree's pointer to it is a pointer to the whole.
    RTCIntersectContext context;
    Ray ray;
    BodyId ignored;
    /// The body of the nearest hit so far, which may be in another tree.
    BodyId body;
    const Solid* solid;
    Vec3 normal;
};

const Solid& solidAt(const void* solids, unsigned index)
{
    return *(*static_cast<const std::vector<const Solid*>*>(solids))[index];
}

void boundsCallback(const RTCBoundsFunctionArguments* arguments)
{
    const Bounds& bounds = solidAt(arguments->geometryUserPtr, arguments->primID).bounds();
    // The margin covers the rounding of the bounds and of the ray to single precision.
    const auto widened = [](double value, double outward) {
        return static_cast<float>(value + outward * (1e-4 + 4e-7 * std::abs(value)));
    };
    *arguments->bounds_o = {
        widened(bounds.low.x, -1), widened(bounds.low.y, -1), widened(bounds.low.z, -1), 0,
        widened(bounds.high.x, 1), widened(bounds.high.y, 1), widened(bounds.high.z, 1), 0};
}

void intersectCallback(const RTCIntersectFunctionNArguments* arguments)
{
    auto& cast = *reinterpret_cast<Cast*>(arguments->context);
    const Solid& solid = solidAt(arguments->geometryUserPtr, arguments->primID);
    if (solid.id() == cast.ignored)
        return;
    const std::optional<Crossing> crossing = solid.intersect(cast.ray);
    // A tie goes to the lower id, whatever the order of the tree.
    if (!crossing || (crossing->distance == cast.ray.maxRange && cast.body < solid.id()))
        return;
    cast.body = solid.id();
    cast.solid = &solid;
    cast.normal = crossing->normal;
    cast.ray.maxRange = crossing->distance;
    reinterpret_cast<RTCRayHit*>(arguments->rayhit)->ray.tfar = embree::roundedUp(crossing->distance);
}

} // namespace

BodyIndex::BodyIndex(bool rebuiltOften)
    : scene_(rebuiltOften ? embree::newScene(RTC_SCENE_FLAG_DYNAMIC, RTC_BUILD_QUALITY_LOW)
                          : embree::newScene(RTC_SCENE_FLAG_NONE, RTC_BUILD_QUALITY_MEDIUM)),
      geometry_(rtcNewGeometry(embree::device(), RTC_GEOMETRY_TYPE_USER))
{
    rtcSetGeometryUserData(geometry_, &solids_);
    rtcSetGeometryBoundsFunction(geometry_, boundsCallback, nullptr);
    rtcSetGeometryIntersectFunction(geometry_, intersectCallback);
    rtcSetGeometryBuildQuality(geometry_, rebuiltOften ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM);
    rtcAttachGeometry(scene_.get(), geometry_);
    rtcReleaseGeometry(geometry_);
}

void BodyIndex::rebuild()
{
    if (solids_.empty())
        return;
    rtcSetGeometryUserPrimitiveCount(geometry_, static_cast<unsigned>(solids_.size()));
    rtcCommitGeometry(geometry_);
    embree::commit(scene_.get());
}

void BodyIndex::cast(const Ray& ray, BodyId ignored, std::optional<Hit>& nearest) const
{
    if (solids_.empty())
        return;
    Cast cast{{},      {ray.origin, ray.direction, nearest ? nearest->distance : ray.maxRange},
              ignored, nearest ? nearest->body : BodyId::None,
              nullptr, {}};
    rtcInitIntersectContext(&cast.context);
    RTCRayHit query = embree::toRayHit(cast.ray);
    rtcIntersect1(scene_.get(), &cast.context, &query);
    if (!cast.solid)
        return;
    const Vec3 normal = cast.solid->pose().rotation * cast.normal;
    nearest = {cast.ray.maxRange, ray.origin + ray.direction * cast.ray.maxRange,
               normal.dot(ray.direction) > 0 ? -normal : normal, cast.solid->id()};
}

} // namespace simwright
