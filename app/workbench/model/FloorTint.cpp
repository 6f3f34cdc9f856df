#include "app/workbench/model/FloorTint.h"

#include <QPainter>

namespace simwright {

void FloorTint::set(Picture picture)
{
    picture_ = std::move(picture);
    emit changed();
}

void FloorTint::paint(QPainter& painter, const QTransform& toScreen) const
{
    if (picture_.images.empty())
        return;
    // Shrinking by more than half would skip pixels, and small patches with them.
    const double width = toScreen.mapRect(picture_.area).width() * painter.device()->devicePixelRatioF();
    const QImage& image = *std::find_if(picture_.images.begin(), picture_.images.end() - 1,
                                        [&](const QImage& each) { return each.width() < 2 * width; });
    painter.save();
    painter.setTransform(toScreen);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, image.width() > width / 2);
    painter.drawImage(picture_.area, image);
    painter.restore();
}

} // namespace simwright
