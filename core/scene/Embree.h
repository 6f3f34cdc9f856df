#pragma once

#include <simwright/Scene.h>

#include <embree3/rtcore.h>

#include <functional>

namespace simwright::embree {

using SceneHandle = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;

RTCDevice device();
SceneHandle newScene(RTCSceneFlags flags, RTCBuildQuality quality);
/// Throws if the build failed.
void commit(RTCScene scene);

/// A little longer than `ray`, so that rounding to single precision loses no hit.
RTCRayHit toRayHit(const Ray& ray);
float roundedUp(double distance);

/// Calls `visit` with each primitive that may lie within `radius` of `centre`. It returns the radius to go on
/// with.
void forEachNear(RTCScene scene, const Vec3& centre, double radius,
                 const std::function<double(unsigned)>& visit);

} // namespace simwright::embree
