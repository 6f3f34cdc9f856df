#pragma once

#include "core/scene/Intersect.h"

#include <QLineF>
#include <QMatrix4x4>
#include <QSizeF>
#include <QVariantList>

namespace simwright {

/// A perspective camera that circles a target, with Z up. Pixels count from the viewport's top left corner.
class OrbitCamera {
public:
    static constexpr double firstHeading = radians(55);
    static constexpr double firstTilt = radians(40);

    OrbitCamera();

    void setViewport(const QSizeF& size);
    const QSizeF& viewport() const { return viewport_; }
    const Vec3& target() const { return target_; }
    double distance() const { return distance_; }
    Vec3 eye() const { return target_ - forward_ * distance_; }
    const Vec3& forward() const { return forward_; }
    const Vec3& right() const { return right_; }
    const Vec3& up() const { return up_; }

    Ray rayAt(const QPointF& pixel) const;
    /// Empty for a point behind the camera.
    std::optional<QPointF> project(const Vec3& point) const;
    /// The part of a segment that lies in front of the camera.
    std::optional<QLineF> project(Vec3 from, Vec3 to) const;
    double metresPerPixel(const Vec3& point) const;
    /// Pixels that a metre covers at a depth of one metre.
    double focalLengthPx() const;
    /// Nothing nearer than this is rendered.
    double nearDepth() const;
    /// Takes points relative to `origin` to OpenGL's clip space. There is no far plane.
    QMatrix4x4 clipMatrix(const Vec3& origin) const;

    /// `heading` is that of the gaze, from +X, and `tilt` is how far it looks down.
    void aim(double heading, double tilt);
    void turn(double angle) { aim(heading_ + angle, tilt_); }
    void orbit(const QPointF& dragPx);
    /// Slides so that `grip` moves by `dragPx` on the screen.
    void pan(const QPointF& dragPx, const Vec3& grip);
    /// Multiplies the distance by `factor`, and keeps `anchor` on its pixel.
    void zoom(double factor, const Vec3& anchor);
    void centreOn(const Vec3& point) { target_ = point; }
    void fit(const Bounds& bounds);

    QVariantList save() const;
    /// False, with nothing changed, for a list that `save` could not have given.
    bool restore(const QVariantList& saved);

private:
    double depthOf(const Vec3& point) const { return (point - target_).dot(forward_) + distance_; }
    QPointF pixelOf(const Vec3& point) const;

    QSizeF viewport_{640, 480};
    Vec3 target_;
    double distance_ = 10;
    double heading_ = 0;
    double tilt_ = 0;
    Vec3 forward_;
    Vec3 right_;
    Vec3 up_;
};

} // namespace simwright
