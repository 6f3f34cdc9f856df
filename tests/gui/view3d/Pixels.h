#pragma once

#include <QImage>

namespace simwright::testing {

inline QColor colorAt(const QImage& picture, const QPointF& pixel)
{
    const QPointF onDevice = pixel * picture.devicePixelRatio();
    return picture.pixelColor(qFloor(onDevice.x()), qFloor(onDevice.y()));
}

/// Lighting changes a colour's brightness, and keeps its hue.
inline bool isShadeOf(const QColor& seen, const QColor& color)
{
    return std::abs(std::remainder(seen.hue() - color.hue(), 360)) < 8 && seen.saturation() > 100;
}

} // namespace simwright::testing
