#include "app/workbench/view3d/OrbitCamera.h"

#include <simwright/Shape.h>

#include <algorithm>

namespace simwright {
namespace {

/// Across the viewport's height.
constexpr double fieldOfView = radians(40);
constexpr double leastDepth = 0.001;
constexpr double leastDistance = 0.01;
constexpr double greatestDistance = 1e7;
constexpr double turnPerPixel = radians(0.35);

double limited(double distance)
{
    return std::clamp(distance, leastDistance, greatestDistance);
}

} // namespace

OrbitCamera::OrbitCamera()
{
    aim(firstHeading, firstTilt);
}

void OrbitCamera::setViewport(const QSizeF& size)
{
    viewport_ = size.expandedTo({1, 1});
}

double OrbitCamera::focalLengthPx() const
{
    return viewport_.height() / 2 / std::tan(fieldOfView / 2);
}

double OrbitCamera::nearDepth() const
{
    // A 24-bit depth buffer then resolves a hundredth of a pixel's width at the target.
    return distance_ / 50;
}

Ray OrbitCamera::rayAt(const QPointF& pixel) const
{
    const Vec3 direction = forward_ * focalLengthPx() + right_ * (pixel.x() - viewport_.width() / 2) +
                           up_ * (viewport_.height() / 2 - pixel.y());
    return {eye(), direction.normalized(), 100 * greatestDistance};
}

QPointF OrbitCamera::pixelOf(const Vec3& point) const
{
    const Vec3 offset = (point - target_) * (focalLengthPx() / depthOf(point));
    return {viewport_.width() / 2 + offset.dot(right_), viewport_.height() / 2 - offset.dot(up_)};
}

std::optional<QPointF> OrbitCamera::project(const Vec3& point) const
{
    return depthOf(point) >= leastDepth ? std::optional(pixelOf(point)) : std::nullopt;
}

std::optional<QLineF> OrbitCamera::project(Vec3 from, Vec3 to) const
{
    const double fromBeyond = depthOf(from) - leastDepth;
    const double toBeyond = depthOf(to) - leastDepth;
    if (fromBeyond < 0 && toBeyond < 0)
        return std::nullopt;
    if (fromBeyond < 0 || toBeyond < 0)
        (fromBeyond < 0 ? from : to) = from + (to - from) * (fromBeyond / (fromBeyond - toBeyond));
    return QLineF(pixelOf(from), pixelOf(to));
}

double OrbitCamera::metresPerPixel(const Vec3& point) const
{
    return std::max(depthOf(point), leastDepth) / focalLengthPx();
}

QMatrix4x4 OrbitCamera::clipMatrix(const Vec3& origin) const
{
    const Vec3 fromEye = origin - eye();
    const auto row = [&](const Vec3& axis, double shift = 0) {
        return QVector4D(static_cast<float>(axis.x), static_cast<float>(axis.y), static_cast<float>(axis.z),
                         static_cast<float>(axis.dot(fromEye) + shift));
    };
    QMatrix4x4 matrix;
    matrix.setRow(0, row(right_ * (2 * focalLengthPx() / viewport_.width())));
    matrix.setRow(1, row(up_ * (2 * focalLengthPx() / viewport_.height())));
    matrix.setRow(2, row(forward_, -2 * nearDepth()));
    matrix.setRow(3, row(forward_));
    return matrix;
}

void OrbitCamera::aim(double heading, double tilt)
{
    heading_ = wrapAngle(heading);
    tilt_ = std::clamp(tilt, -pi / 2, pi / 2);
    const Quat rotation = Quat::fromRollPitchYaw({0, tilt_, heading_});
    forward_ = rotation * Vec3{1, 0, 0};
    right_ = rotation * Vec3{0, -1, 0};
    up_ = rotation * Vec3{0, 0, 1};
}

void OrbitCamera::orbit(const QPointF& dragPx)
{
    aim(heading_ - dragPx.x() * turnPerPixel, tilt_ + dragPx.y() * turnPerPixel);
}

void OrbitCamera::pan(const QPointF& dragPx, const Vec3& grip)
{
    target_ = target_ + (up_ * dragPx.y() - right_ * dragPx.x()) * metresPerPixel(grip);
}

void OrbitCamera::zoom(double factor, const Vec3& anchor)
{
    const double distance = limited(distance_ * factor);
    target_ = anchor + (target_ - anchor) * (distance / distance_);
    distance_ = distance;
}

void OrbitCamera::fit(const Bounds& bounds)
{
    if (bounds.isEmpty() || !std::isfinite(bounds.size().length()))
        return;
    constexpr double filledShare = 0.9;
    constexpr double distanceFromPoint = 2;
    const Mesh box = tessellate(Box{bounds.size()});
    // Two opposite sides of the view each close in on the box. They meet where the eye can be nearest.
    const auto enclose = [&](const Vec3& across, double extentPx) {
        const double slope = filledShare * extentPx / 2 / focalLengthPx();
        const auto reach = [&](const Vec3& side) {
            double farthest = 0;
            for (const Vec3& corner : box->vertices)
                farthest = std::max(farthest, corner.dot(side - forward_ * slope));
            return farthest;
        };
        return std::pair((reach(across) + reach(-across)) / (2 * slope),
                         (reach(across) - reach(-across)) / 2);
    };
    const auto [forWidth, sideways] = enclose(right_, viewport_.width());
    const auto [forHeight, upwards] = enclose(up_, viewport_.height());
    const double distance = std::max({forWidth, forHeight, 0.6 * bounds.size().length()});
    target_ = bounds.centre() + right_ * sideways + up_ * upwards;
    distance_ = limited(distance > 0 ? distance : distanceFromPoint);
}

QVariantList OrbitCamera::save() const
{
    return {target_.x, target_.y, target_.z, distance_, heading_, tilt_};
}

bool OrbitCamera::restore(const QVariantList& saved)
{
    std::vector<double> numbers;
    for (const QVariant& entry : saved) {
        bool isNumber = false;
        numbers.push_back(entry.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(numbers.back()))
            return false;
    }
    if (saved.size() != save().size() || numbers[3] <= 0)
        return false;
    target_ = {numbers[0], numbers[1], numbers[2]};
    distance_ = limited(numbers[3]);
    aim(numbers[4], numbers[5]);
    return true;
}

} // namespace simwright
