#pragma once

#include <simwright/Shape.h>

#include <QImage>
#include <QObject>

namespace simwright {

/// Colours that both views lay over a floor. They are no part of the scene, so nothing picks or fits them.
class FloorTint : public QObject {
    Q_OBJECT

public:
    struct Picture {
        /// In world X and Y. The images' first row is at the least Y.
        QRectF area;
        /// For a plan: the finest first, and each after it half as wide.
        std::vector<QImage> images;
        /// The same for a perspective.
        Shapes shapes;
    };

    void set(Picture picture);
    const Shapes& shapes() const { return picture_.shapes; }
    void paint(QPainter& painter, const QTransform& toScreen) const;

signals:
    void changed();

private:
    Picture picture_;
};

} // namespace simwright
