#pragma once

#include <QColor>
#include <QRectF>

class QPainter;

// A line of plain text on a backing, which keeps it readable over any scene.
namespace simwright {

/// Its usual place: above and to the right of what it names.
QRectF captionBox(const QPainter& painter, const QPointF& anchor, const QString& text);

/// A colour that is too near the backing's gives way to that of ordinary text.
void paintCaption(QPainter& painter, const QRectF& box, const QString& text, const QColor& color);

} // namespace simwright
