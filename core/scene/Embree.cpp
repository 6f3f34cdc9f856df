#include "core/scene/Embree.h"

#include <algorithm>
#include <stdexcept>

namespace simwright::embree {

RTCDevice device()
{
    // One thread: runs are parallel among themselves, and a serial build is the same each time.
    static RTCDevice shared = rtcNewDevice("threads=1");
    if (!shared)
        throw std::runtime_error("Embree does not start on this processor");
    return shared;
}

SceneHandle newScene(RTCSceneFlags flags, RTCBuildQuality quality)
{
    SceneHandle scene(rtcNewScene(device()), rtcReleaseScene);
    rtcSetSceneFlags(scene.get(), flags);
    rtcSetSceneBuildQuality(scene.get(), quality);
    return scene;
}

void commit(RTCScene scene)
{
    rtcCommitScene(scene);
    if (const RTCError error = rtcGetDeviceError(device()); error != RTC_ERROR_NONE)
        throw std::runtime_error("Embree could not build the scene: error " + std::to_string(error));
}

float roundedUp(double distance)
{
    return static_cast<float>(std::min(distance, 1e17) * (1 + 1e-5) + 1e-4);
}

RTCRayHit toRayHit(const Ray& ray)
{
    RTCRayHit query{};
    query.ray.org_x = static_cast<float>(ray.origin.x);
    query.ray.org_y = static_cast<float>(ray.origin.y);
    query.ray.org_z = static_cast<float>(ray.origin.z);
    query.ray.dir_x = static_cast<float>(ray.direction.x);
    query.ray.dir_y = static_cast<float>(ray.direction.y);
    query.ray.dir_z = static_cast<float>(ray.direction.z);
    query.ray.tfar = roundedUp(ray.maxRange);
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    return query;
}

void forEachNear(RTCScene scene, const Vec3& centre, double radius,
                 const std::function<double(unsigned)>& visit)
{
    RTCPointQuery query{static_cast<float>(centre.x), static_cast<float>(centre.y),
                        static_cast<float>(centre.z), 0, roundedUp(radius)};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    const auto* visitor = &visit;
    const auto callback = [](RTCPointQueryFunctionArguments* arguments) {
        const float narrowed =
            roundedUp((**static_cast<decltype(visitor)*>(arguments->userPtr))(arguments->primID));
        const bool shrinks = narrowed < arguments->query->radius;
        if (shrinks)
            arguments->query->radius = narrowed;
        return shrinks;
    };
    rtcPointQuery(scene, &query, &context, callback, static_cast<void*>(&visitor));
}

} // namespace simwright::embree
