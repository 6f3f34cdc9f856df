#include "app/workbench/charts/Plot.h"

#include <QMouseEvent>

namespace simwright {
namespace {

constexpr QSize pictureSize(960, 400);
constexpr double zoomPerNotch = 0.8;
constexpr double anglePerNotch = 120;

} // namespace

Plot::Plot(QWidget* parent) : QWidget(parent)
{
    canvas_.widget().setAttribute(Qt::WA_TransparentForMouseEvents);
    canvas_.widget().setFocusPolicy(Qt::NoFocus);
    canvas_.widget().installEventFilter(this);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::ClickFocus);
}

void Plot::invalidate()
{
    outdated_ = true;
    canvas_.widget().update();
}

void Plot::fit()
{
    x_ = left_ = right_ = std::nullopt;
    invalidate();
}

PlotContent Plot::viewed(int columns) const
{
    PlotContent whole = content(columns);
    for (const auto& [axis, zoom] : {std::pair{&whole.x, x_}, {&whole.left, left_}, {&whole.right, right_}}) {
        if (zoom)
            axis->extent = zoom;
    }
    return whole;
}

void Plot::writePng(QIODevice& output) const
{
    Canvas::writePng(viewed(2 * pictureSize.width()), pictureSize, output);
}

void Plot::writePdf(QIODevice& output) const
{
    Canvas::writePdf(viewed(2 * pictureSize.width()), pictureSize, output);
}

void Plot::setXExtent(const Extent& extent)
{
    x_ = extent;
    invalidate();
}

bool Plot::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Paint && std::exchange(outdated_, false))
        canvas_.draw(viewed(qRound(width() * devicePixelRatioF())));
    return QWidget::eventFilter(watched, event);
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        invalidate();
    QWidget::changeEvent(event);
}

void Plot::resizeEvent(QResizeEvent*)
{
    canvas_.widget().setGeometry(rect());
    invalidate();
}

void Plot::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / anglePerNotch;
    const bool isSideways = std::abs(notches.x()) > std::abs(notches.y());
    if (isSideways || event->modifiers() & Qt::ShiftModifier) {
        pan({(isSideways ? notches.x() : notches.y()) * width() / 10, 0});
        return;
    }
    const double factor = std::pow(zoomPerNotch, notches.y());
    const PlotScale now = scale();
    const QPointF pointer = event->position();
    const bool onlyY = event->modifiers() & Qt::ControlModifier || pointer.x() < now.area.left() ||
                       pointer.x() > now.area.right();
    if (onlyY || !fitsY()) {
        left_ = zoomed(left_.value_or(*shown().left.extent), now.fromPixel(pointer).y(), factor);
        right_ = zoomed(right_.value_or(*shown().right.extent), now.fromPixel(pointer, true).y(), factor);
        invalidate();
    }
    if (!onlyY) {
        const Extent x = xExtent();
        setXExtent(
            zoomed(x, std::lerp(x.low, x.high, (pointer.x() - now.area.left()) / now.area.width()), factor));
    }
}

void Plot::pan(QPointF pixels)
{
    const QRectF area = scale().area;
    if (area.isEmpty())
        return;
    if (left_ || !fitsY()) {
        for (const auto& [zoom, axis] : {std::pair{&left_, &shown().left}, {&right_, &shown().right}}) {
            const Extent y = zoom->value_or(*axis->extent);
            *zoom = shifted(y, pixels.y() / area.height() * lengthOf(y));
        }
    }
    setXExtent(shifted(xExtent(), -pixels.x() / area.width() * lengthOf(xExtent())));
    invalidate();
}

bool Plot::startsPan(const QMouseEvent& event) const
{
    return event.button() == Qt::MiddleButton ||
           (event.button() == Qt::LeftButton &&
            (event.modifiers() & Qt::ControlModifier || !scale().area.contains(event.position())));
}

void Plot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton)
        panningFrom_ = event->position();
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    if (panningFrom_)
        pan(event->position() - std::exchange(*panningFrom_, event->position()));
}

void Plot::mouseReleaseEvent(QMouseEvent*)
{
    panningFrom_.reset();
}

void Plot::mouseDoubleClickEvent(QMouseEvent*)
{
    fit();
}

} // namespace simwright
