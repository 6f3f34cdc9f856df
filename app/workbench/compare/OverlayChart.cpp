#include "app/workbench/compare/OverlayChart.h"

#include "app/workbench/compare/LogEdits.h"

#include <QMouseEvent>

namespace simwright {

OverlayChart::OverlayChart(Document& document, const CompareModel& model, TimeAxis& axis, QWidget* parent)
    : Chart(axis, parent), document_(document), model_(model)
{
}

void OverlayChart::setSliding(bool sliding)
{
    sliding_ = sliding;
    setCursor(sliding ? Qt::SizeHorCursor : Qt::ArrowCursor);
}

std::optional<Time> OverlayChart::draggedOffset() const
{
    return drag_ && document_.inGesture() ? std::optional(drag_->offset) : std::nullopt;
}

void OverlayChart::mousePressEvent(QMouseEvent* event)
{
    const PairResult* result = model_.result();
    if (!sliding_ || !model_.log() || !result || event->button() != Qt::LeftButton || startsPan(*event))
        return Chart::mousePressEvent(event);
    const OpenLog& log = *model_.log();
    Extent real;
    Extent sim;
    PlacedSignal{{}, result->real, log.offset - log.comparison->offset}.addSpanTo(real);
    PlacedSignal{{}, result->sim}.addSpanTo(sim);
    drag_ = {log.id,
             scale().fromPixel(event->position()).x(),
             log.offset,
             log.offset,
             {std::min(0.0, sim.low - real.high), std::max(0.0, sim.high - real.low)}};
    document_.beginGesture(tr("Drag clock offset"));
}

void OverlayChart::mouseMoveEvent(QMouseEvent* event)
{
    if (!draggedOffset())
        return Chart::mouseMoveEvent(event);
    // No finer than a pixel, so that the offset is a round number.
    const double step = std::pow(10, std::floor(std::log10(lengthOf(xExtent()) / width())));
    const double moved =
        step * std::round((scale().fromPixel(event->position()).x() - drag_->fromSeconds) / step);
    drag_->offset =
        drag_->startOffset + fromSeconds(std::clamp(moved, drag_->limits.low, drag_->limits.high));
    document_.updateGesture(
        drag_->offset == drag_->startOffset ? Patch() : offsetPatch(drag_->log, toSeconds(drag_->offset)));
}

void OverlayChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(drag_, std::nullopt))
        document_.endGesture();
    Chart::mouseReleaseEvent(event);
}

void OverlayChart::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape || !drag_)
        return Chart::keyPressEvent(event);
    drag_.reset();
    document_.cancelGesture();
}

} // namespace simwright
