#include "app/workbench/style/Caption.h"

#include "app/workbench/style/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>

namespace simwright {

QRectF captionBox(const QPainter& painter, const QPointF& anchor, const QString& text)
{
    QRectF box({}, painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(8, 2));
    box.moveBottomLeft(anchor.toPoint() + QPoint(8, -6));
    if (box.right() > painter.window().right() && anchor.x() <= painter.window().right())
        box.moveRight(anchor.x() - 8);
    return box;
}

void paintCaption(QPainter& painter, const QRectF& box, const QString& text, const QColor& color)
{
    constexpr int leastContrast = 110;
    QColor backing = themeColors().canvas;
    backing.setAlpha(215);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backing);
    painter.drawRoundedRect(box, 3, 3);
    const bool standsOut = std::abs(qGray(color.rgb()) - qGray(backing.rgb())) >= leastContrast;
    painter.setPen(standsOut ? color : QApplication::palette().color(QPalette::Text));
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
}

} // namespace simwright
