#pragma once

#include <simwright/Math.h>

#include <Eigen/Geometry>

// For plugins that compute with Eigen. No Eigen type crosses the SDK, since its layout depends on compiler
// flags.
namespace simwright {

inline Eigen::Vector3d toEigen(const Vec3& v)
{
    return {v.x, v.y, v.z};
}

inline Eigen::Quaterniond toEigen(const Quat& q)
{
    return {q.w, q.x, q.y, q.z};
}

inline Eigen::Isometry3d toEigen(const Pose& pose)
{
    return Eigen::Translation3d(toEigen(pose.position)) * toEigen(pose.rotation);
}

inline Vec3 fromEigen(const Eigen::Vector3d& v)
{
    return {v.x(), v.y(), v.z()};
}

inline Quat fromEigen(const Eigen::Quaterniond& q)
{
    return {q.w(), q.x(), q.y(), q.z()};
}

inline Pose fromEigen(const Eigen::Isometry3d& pose)
{
    return {fromEigen(Eigen::Vector3d(pose.translation())), fromEigen(Eigen::Quaterniond(pose.linear()))};
}

} // namespace simwright
