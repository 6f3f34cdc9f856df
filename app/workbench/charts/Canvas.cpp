#include "app/workbench/charts/Canvas.h"

#include "app/workbench/charts/Legend.h"
#include "app/workbench/charts/PlotMarks.h"
#include "app/workbench/charts/Timeline.h"

#include <QPdfWriter>
#include <qcustomplot.h>

namespace simwright {
namespace {

QPalette paperPalette()
{
    QPalette palette(Qt::white);
    palette.setColor(QPalette::Text, Qt::black);
    palette.setColor(QPalette::PlaceholderText, QColor(0x505860));
    palette.setColor(QPalette::Mid, QColor(0xd0d4da));
    return palette;
}

void fitAxes(PlotContent& content)
{
    Extent x;
    Extent left;
    Extent right;
    for (const PlotLine& line : content.lines) {
        for (const QPointF& point : line.points) {
            x.include(point.x());
            (line.onRightAxis ? right : left).include(point.y());
        }
        for (const double place : line.noReturns)
            x.include(place);
    }
    if (content.map)
        content.right.extent = content.map->values;
    content.x.extent = content.x.extent.value_or(x.padded());
    content.left.extent = content.left.extent.value_or(left.padded());
    content.right.extent = content.right.extent.value_or(right.padded());
}

void setUpAxis(QCPAxis& axis, const PlotAxis& wanted, int ticks, const QPalette& palette)
{
    const QColor faint = palette.color(QPalette::PlaceholderText);
    QColor grid = palette.color(QPalette::Mid);
    axis.setBasePen(QPen(grid, 0));
    axis.setTickPen(QPen(grid, 0));
    grid.setAlpha(110);
    axis.grid()->setPen(QPen(grid, 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLength(0, 3);
    axis.setTickLabelPadding(2);
    axis.setLabelPadding(1);
    axis.setPadding(3);
    axis.setTickLabelColor(faint);
    axis.setLabelColor(faint);
    axis.setTickLabelFont(axis.parentPlot()->font());
    axis.setLabelFont(axis.parentPlot()->font());
    axis.setNumberFormat("g");
    axis.setNumberPrecision(13);
    axis.setLabel(wanted.title);
    axis.setRange(wanted.extent->low, wanted.extent->high);
    axis.ticker()->setTickCount(std::max(2, ticks));
}

/// Labels as many of a map's bands as there is room for, and leaves out an ending that all names share.
QSharedPointer<QCPAxisTicker> bandTicker(const PlotContent& content, const QFontMetrics& metrics, int height)
{
    const std::vector<MapBand>& bands = content.map->bands;
    QString ending = '.' + bands.front().name.section('.', 1);
    if (!std::ranges::all_of(bands, [&](const MapBand& band) { return band.name.endsWith(ending); }))
        ending.clear();
    const double perLabel = lengthOf(*content.left.extent) * metrics.height() / std::max(1, height);
    const auto stride = static_cast<std::size_t>(std::clamp(std::ceil(perLabel), 1.0, double(bands.size())));
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t i = 0; i < bands.size(); i += stride) {
        ticker->addTick((bands[i].place.low + bands[i].place.high) / 2,
                        metrics.elidedText(bands[i].name.chopped(ending.size()), Qt::ElideMiddle,
                                           16 * metrics.averageCharWidth()));
    }
    return ticker;
}

/// Names the selected bands, and as many of the others in view as there is room for.
QSharedPointer<QCPAxisTicker> timelineTicker(const PlotContent& content, const QFontMetrics& metrics,
                                             int height)
{
    const Timeline& timeline = *content.timeline;
    const Extent& view = *content.left.extent;
    const double perLabel = lengthOf(view) * metrics.ascent() / std::max(1, height);
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const auto add = [&](std::size_t band) {
        const double y = timeline.centreOf(band);
        const QList<double> taken = ticker->ticks().keys();
        if (y >= view.low && y <= view.high &&
            std::ranges::none_of(taken, [&](double other) { return std::abs(other - y) < perLabel; }))
            ticker->addTick(y, metrics.elidedText(timeline.bands()[band].name, Qt::ElideMiddle,
                                                  16 * metrics.averageCharWidth()));
    };
    std::ranges::for_each(content.markedBands, add);
    const auto stride = static_cast<std::size_t>(
        std::clamp(std::ceil(perLabel > 1 ? perLabel * 1.3 : 1), 1.0, timeline.extent().high));
    for (std::size_t band = 0; band < timeline.bands().size(); band += stride)
        add(band);
    return ticker;
}

QSharedPointer<QCPAxisTicker> leftTicker(const PlotContent& content, const QFontMetrics& metrics, int height)
{
    if (content.timeline)
        return timelineTicker(content, metrics, height);
    if (content.map && content.map->namesBands)
        return bandTicker(content, metrics, height);
    if (content.left.names.isEmpty())
        return QSharedPointer<QCPAxisTicker>::create();
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (qsizetype i = 0; i < content.left.names.size(); ++i)
        ticker->addTick(static_cast<double>(i), content.left.names[i]);
    return ticker;
}

/// "Throughput (1/min)" becomes its unit if it is too long, and then is cut.
QString fittedTitle(const QString& title, const QFontMetrics& metrics, int room)
{
    const qsizetype open = title.lastIndexOf('(');
    const bool dropsName = open > 0 && title.endsWith(')') && metrics.horizontalAdvance(title) > room;
    return metrics.elidedText(dropsName ? title.sliced(open + 1).chopped(1) : title, Qt::ElideRight, room);
}

/// Whether a line's strokes add up to so much that smoothing and dashing them would be slow, and of no use.
bool isDense(const PlotLine& line, const PlotContent& content)
{
    constexpr double mostCrossings = 40;
    const double height = lengthOf(*(line.onRightAxis ? content.right : content.left).extent);
    double travel = 0;
    for (std::size_t i = 1; i < line.points.size(); ++i)
        travel += std::fmax(0, std::abs(line.points[i].y() - line.points[i - 1].y()));
    return travel > mostCrossings * height;
}

void addLine(QCustomPlot& plot, const PlotLine& line, bool dense, bool isAlone)
{
    QVector<double> xs;
    QVector<double> ys;
    for (const QPointF& point : line.points) {
        xs.append(point.x());
        ys.append(point.y());
    }
    QCPAxis* yAxis = line.onRightAxis ? plot.yAxis2 : plot.yAxis;
    QColor color = line.color;
    // Solid bands of noise would hide each other.
    if (line.dashed || (dense && !isAlone))
        color.setAlpha(line.dashed && dense ? 70 : 170);
    const QPen pen(color, dense ? 1 : (line.broad ? 2.6 : 1.4),
                   line.dashed && !dense ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap);

    if (line.stroke == Stroke::Bars) {
        auto* bars = new QCPBars(plot.xAxis, yAxis);
        bars->setData(xs, ys, true);
        bars->setWidth(xs.size() > 1 ? 0.9 * (xs[1] - xs[0]) : 1);
        bars->setPen(Qt::NoPen);
        bars->setBrush(line.color);
    } else if (line.stroke == Stroke::Path) {
        auto* path = new QCPCurve(plot.xAxis, yAxis);
        path->setData(xs, ys);
        path->setPen(pen);
        path->setAntialiased(!dense);
    } else {
        QCPGraph* graph = plot.addGraph(plot.xAxis, yAxis);
        graph->setData(xs, ys, line.stroke != Stroke::Dots);
        graph->setPen(pen);
        graph->setAntialiased(!dense);
        graph->setAdaptiveSampling(line.stroke == Stroke::Dots);
        graph->setLineStyle(line.stroke == Stroke::Dots    ? QCPGraph::lsNone
                            : line.stroke == Stroke::Steps ? QCPGraph::lsStepLeft
                                                           : QCPGraph::lsLine);
        if (line.stroke == Stroke::Dots)
            graph->setScatterStyle({QCPScatterStyle::ssCircle, line.dashed ? QPen(color, 0) : QPen(Qt::NoPen),
                                    line.dashed ? QBrush() : QBrush(line.color), line.broad ? 5.5 : 3.2});
    }
}

} // namespace

/// A layer of the plot, and not of the widget, so that exported pictures have it too.
class Canvas::Decorations final : public QCPLayerable {
public:
    Decorations(QCustomPlot* plot, const PlotContent& content)
        : QCPLayerable(plot, "legend"), content_(content)
    {
    }

    Legend legend;
    QPalette palette;
    /// At the start of the X axis, in place of a title under it.
    QString cornerText;

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override
    {
        legend.paint(*painter, palette);
        painter->setPen(palette.color(QPalette::PlaceholderText));
        painter->drawText(parentPlot()->viewport().adjusted(6, 0, 0, -3), Qt::AlignBottom, cornerText);
        paintMarks(*painter, {content_, parentPlot()->axisRect()->rect()}, palette);
    }

    const PlotContent& content_;
};

Canvas::Canvas(QWidget* parent)
    : plot_(std::make_unique<QCustomPlot>(parent)), decorations_(new Decorations(plot_.get(), content_))
{
    QFont font = plot_->font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.9);
    plot_->setFont(font);
    plot_->setLocale(QLocale::c());
    // Not phImmediateRefresh: painting draws anew, which QCustomPlot ignores in the middle of its own replot.
    plot_->setPlottingHints(QCP::phFastPolylines | QCP::phCacheLabels);
    plot_->layer("overlay")->setMode(QCPLayer::lmLogical);
    fitAxes(content_);
}

Canvas::~Canvas() = default;

QWidget& Canvas::widget() const
{
    return *plot_;
}

QRect Canvas::area() const
{
    return plot_->axisRect()->rect();
}

void Canvas::load(PlotContent content, const QPalette& palette, int width)
{
    content_ = std::move(content);
    fitAxes(content_);
    decorations_->palette = palette;
    decorations_->legend = Legend(content_, plot_->font(), {width, plot_->height()});

    plot_->setBackground(palette.color(QPalette::Base));
    plot_->axisRect()->setMinimumMargins({52, decorations_->legend.height(), 12, 0});
    const int tickWidth = std::abs(content_.x.extent->high) > 1e4 * lengthOf(*content_.x.extent) ? 150 : 80;
    const int yTicks = std::max(3, plot_->height() / 55);
    const int plotHeight =
        plot_->height() - decorations_->legend.height() - 3 * plot_->fontMetrics().height();
    plot_->yAxis->setTicker(leftTicker(content_, plot_->fontMetrics(),
                                       plotHeight + (content_.timeline && plot_->height() < lowPlotHeight
                                                         ? plot_->fontMetrics().height()
                                                         : 0)));
    setUpAxis(*plot_->xAxis, content_.x, std::max(width < 200 ? 2 : 3, width / tickWidth), palette);
    const bool savesRow = plot_->height() < lowPlotHeight && content_.cursor && !content_.secondCursor;
    decorations_->cornerText = savesRow ? QObject::tr("t (s)") : QString();
    if (savesRow)
        plot_->xAxis->setLabel({});
    setUpAxis(*plot_->yAxis, content_.left, yTicks, palette);
    setUpAxis(*plot_->yAxis2, content_.right, yTicks, palette);
    for (QCPAxis* axis : {plot_->yAxis, plot_->yAxis2})
        axis->setLabel(fittedTitle(axis->label(), QFontMetrics(axis->labelFont()),
                                   plotHeight + 2 * plot_->fontMetrics().height()));
    plot_->yAxis2->setVisible(content_.map || std::ranges::any_of(content_.lines, &PlotLine::onRightAxis));
    plot_->yAxis2->setOffset(content_.map ? colorBarRoom : 0);
    plot_->yAxis->setTickLabels(content_.map || content_.timeline ||
                                std::ranges::any_of(content_.lines, [](const PlotLine& line) {
                                    return !line.onRightAxis && !line.points.empty();
                                }));

    plot_->clearPlottables();
    for (auto line = content_.lines.rbegin(); line != content_.lines.rend(); ++line)
        addLine(*plot_, *line, isDense(*line, content_), content_.lines.size() == 1);
}

void Canvas::draw(PlotContent content)
{
    load(std::move(content), plot_->palette(), plot_->width());
    plot_->setBufferDevicePixelRatio(plot_->devicePixelRatioF());
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

void Canvas::writePng(PlotContent content, QSize size, QIODevice& output)
{
    Canvas canvas;
    canvas.plot_->resize(size);
    canvas.load(std::move(content), paperPalette(), size.width());
    canvas.plot_->toPixmap(size.width(), size.height(), 2).save(&output, "PNG");
}

void Canvas::writePdf(PlotContent content, QSize size, QIODevice& output)
{
    Canvas canvas;
    canvas.plot_->resize(size);
    canvas.load(std::move(content), paperPalette(), size.width());
    QPdfWriter writer(&output);
    writer.setTitle(canvas.content_.title);
    writer.setResolution(canvas.plot_->logicalDpiX());
    writer.setPageSize(
        QPageSize(QSizeF(size) / writer.resolution(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QCPPainter painter(&writer);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    canvas.plot_->toPainter(&painter, size.width(), size.height());
}

} // namespace simwright
