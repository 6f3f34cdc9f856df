#include "app/workbench/view2d/Crowd.h"

#include <QPainter>

namespace simwright {
namespace {

constexpr int headings = 64;
constexpr qsizetype mostStamps = 4096;

QImage clearImage(const QSize& size, double pixelRatio)
{
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    return image;
}

} // namespace

void Stamps::prepare(double pixelsPerMetre, std::size_t generation)
{
    if (pixelsPerMetre != pixelsPerMetre_ || generation != generation_ || images_.size() > mostStamps)
        images_.clear();
    pixelsPerMetre_ = pixelsPerMetre;
    generation_ = generation;
}

void Stamps::put(QPainter& painter, const QPointF& pixel, const Footprint& footprint, double heading,
                 quint64 look, const std::function<void(QPainter&, const QTransform&)>& paint)
{
    const auto step = static_cast<quint64>(std::lround(heading / (2 * pi) * headings) + headings) % headings;
    const double pixelRatio = painter.device()->devicePixelRatioF();
    QImage& image = images_[{&footprint, look * headings + step}];
    if (image.isNull() || image.devicePixelRatio() != pixelRatio) {
        const QTransform turned = QTransform::fromScale(pixelsPerMetre_, -pixelsPerMetre_)
                                      .rotate(360.0 * static_cast<double>(step) / headings);
        const QRect box = turned.mapRect(footprint.extent).toAlignedRect().adjusted(-1, -1, 1, 1);
        image = clearImage(box.size(), pixelRatio);
        image.setOffset(box.topLeft());
        QPainter own(&image);
        own.setRenderHint(QPainter::Antialiasing);
        paint(own, turned * QTransform::fromTranslate(-box.left(), -box.top()));
    }
    painter.drawImage(pixel.toPoint() + image.offset(), image);
}

void Backdrop::show(QPainter& painter, std::size_t key, const std::function<void(QPainter&)>& paint)
{
    const QSize size = painter.window().size();
    const double pixelRatio = painter.device()->devicePixelRatioF();
    key = qHashMulti(key, size, pixelRatio);
    if (std::exchange(key_, key) != key) {
        image_ = clearImage(size, pixelRatio);
        QPainter own(&image_);
        own.setRenderHints(painter.renderHints());
        paint(own);
    }
    painter.drawImage(QPoint(), image_);
}

} // namespace simwright
