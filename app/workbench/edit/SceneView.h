#pragma once

#include "core/record/Snapshot.h"
#include "core/scene/Intersect.h"

#include <QWidget>

namespace simwright {

/// What the 2D and 3D views have in common, so that one editor serves both. Pixels are the widget's own.
class SceneView : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Looks straight down, with no perspective.
    virtual bool isPlan() const = 0;
    Sight sight() const { return isPlan() ? Sight::Plan : Sight::Perspective; }
    virtual Ray rayAt(const QPointF& pixel) const = 0;
    /// Empty for a point behind the camera.
    virtual std::optional<QPointF> project(const Vec3& point) const = 0;
    virtual double metresPerPixel(const Vec3& point) const = 0;
    /// A corner of a floor plan near the pixel.
    virtual std::optional<Vec3> planCornerNear(const QPointF& /*pixel*/) const { return std::nullopt; }

    virtual void fit(const Bounds& bounds) = 0;
    /// Pans, to follow a body.
    virtual void centreOn(const Vec3& point) = 0;
    virtual QVariantList saveCamera() const = 0;
    virtual void restoreCamera(const QVariantList& camera) = 0;
    /// What the view shows now.
    virtual QImage capture() = 0;
};

} // namespace simwright
