#pragma once

#include <simwright/Shape.h>

#include <QRectF>
#include <QString>

#include <functional>
#include <variant>
#include <vector>

namespace simwright::study {

/// The size, colours and letters that a figure is laid out for. They start as those of the report.
struct FigureStyle {
    QSizeF size;
    Color background{255, 255, 255};
    Color text{29, 36, 48};
    Color faint{91, 101, 116};
    Color grid{223, 227, 232};
    Color series{0, 140, 220};
    Color front{230, 120, 0};
    Color fresh{0, 158, 115};
    Color limit{198, 40, 40};
    double lineHeight = 16;
    std::function<double(const QString&)> widthOf = [](const QString& words) {
        return 7.2 * static_cast<double>(words.size());
    };
};

/// A plot as plain marks, in pixels from the top left. The window paints it, and the report writes it as SVG.
struct Figure {
    enum class Form { Rectangle, Ellipse, Diamond };
    enum class Anchor { Start, Middle, End };

    struct Area {
        QRectF box;
        Color fill;
        Color edge{0, 0, 0, 0};
        Form form = Form::Rectangle;
    };

    struct Line {
        std::vector<QPointF> points;
        Color color;
        double width = 1;
        bool isDashed = false;
    };

    /// Plain text, centred on its height.
    struct Label {
        QPointF place;
        QString text;
        Color color;
        Anchor anchor = Anchor::Middle;
        /// It reads from the bottom up.
        bool isTurned = false;
    };

    /// What stands for a run. Later ones lie on top.
    struct Target {
        QRectF box;
        std::size_t run = 0;
        QString tip;
    };

    QSizeF size;
    QString title;
    /// In the order of painting.
    std::vector<std::variant<Area, Line, Label>> marks;
    std::vector<Target> targets;

    /// Of those under the point, the one whose centre is nearest. Null if there is none.
    const Target* targetAt(QPointF point) const;
    /// An element that needs no style sheet.
    QString svg() const;
};

} // namespace simwright::study
