#include "app/workbench/charts/CurveLines.h"

#include "core/analysis/Pairing.h"

namespace simwright {
namespace {

void addGap(PlotLine& line, double x)
{
    if (!line.points.empty() && isValue(line.points.back().y()))
        line.points.emplace_back(x, notSent);
}

void addReading(PlotLine& line, double x, double reading)
{
    if (isValue(reading))
        line.points.emplace_back(x, reading);
    else
        addGap(line, x);
    if (isNoReturn(reading))
        line.noReturns.push_back(x);
}

/// An X that starts again, as a lap's distance or an angle does, would draw a line back across the chart.
void breakAtWraps(PlotLine& line)
{
    constexpr std::size_t fewestPoints = 20;
    if (line.points.size() < fewestPoints)
        return;
    const auto [left, right] = std::ranges::minmax(line.points, {}, &QPointF::x);
    const auto isWrap = [span = right.x() - left.x()](const QPointF& from, const QPointF& to) {
        return std::abs(to.x() - from.x()) > 0.9 * span;
    };
    const std::vector<QPointF> points = std::exchange(line.points, {});
    for (std::size_t i = 0; i < points.size(); ++i) {
        // A signal that only ever jumps has no wraps.
        const bool wasMoving =
            i > 1 && points[i - 2].x() != points[i - 1].x() && !isWrap(points[i - 2], points[i - 1]);
        if (wasMoving && isWrap(points[i - 1], points[i]))
            addGap(line, points[i - 1].x());
        line.points.push_back(points[i]);
    }
}

/// The samples from `first` up to `last`, which share a column of pixels.
void addColumn(PlotLine& line, const Curve& curve, std::size_t first, std::size_t last)
{
    const PlacedSignal& source = curve.source;
    if (last - first <= 2) {
        for (std::size_t i = first; i < last; ++i)
            addReading(line, source.secondsAt(i), source.valueAt(i, curve.element));
        return;
    }
    const double x = source.secondsAt(first + (last - first) / 2);
    const Envelope envelope = curve.pyramid->over(first, last);
    const double entry = source.signal->value(first, curve.element);
    const double exit = source.signal->value(last - 1, curve.element);
    if (!isValue(entry))
        addGap(line, x);
    if (envelope.hasValue()) {
        const bool falls = entry > exit;
        line.points.emplace_back(x, source.conversion(falls ? envelope.maximum : envelope.minimum));
        line.points.emplace_back(x, source.conversion(falls ? envelope.minimum : envelope.maximum));
        // A stroke of no length would not show, where a lone sample does.
        if (envelope.minimum == envelope.maximum)
            line.points.pop_back();
    }
    if (!isValue(exit))
        addGap(line, x);
    if (envelope.hasNoReturn)
        line.noReturns.push_back(x);
}

/// Where the line into sample `next` crosses the edge of the view at `x`.
void addCrossing(PlotLine& line, const Curve& curve, std::size_t next, double x)
{
    const PlacedSignal& source = curve.source;
    if (next == 0 || next >= source.signal->size())
        return;
    const double before = source.valueAt(next - 1, curve.element);
    const double start = source.secondsAt(next - 1);
    const double share = std::clamp((x - start) / (source.secondsAt(next) - start), 0.0, 1.0);
    const double y = line.stroke == Stroke::Steps
                         ? before
                         : before + share * (source.valueAt(next, curve.element) - before);
    if (isValue(y))
        line.points.emplace_back(x, y);
}

/// The last sample, for as long as it is in force within `view`.
void addHold(PlotLine& line, const Curve& curve, const Extent& view)
{
    const PlacedSignal& source = curve.source;
    const std::size_t size = source.signal->size();
    if (size == 0)
        return;
    const double from = std::max(view.low, source.secondsAt(size - 1));
    const double to = std::min(view.high, source.heldUntil());
    if (const double value = source.valueAt(size - 1, curve.element); from < to && isValue(value))
        line.points.insert(
            line.points.end(),
            {{std::max(from, line.points.empty() ? from : line.points.back().x()), value}, {to, value}});
}

std::optional<QPointF> xyPoint(const Curve& curve, std::size_t index)
{
    const auto other = curve.against.signal == curve.source.signal
                           ? index
                           : curve.against.indexAt(curve.source.secondsAt(index));
    const QPointF point(other ? curve.against.valueAt(*other, 0) : notSent,
                        curve.source.valueAt(index, curve.element));
    return isValue(point.x()) && isValue(point.y()) ? std::optional(point) : std::nullopt;
}

} // namespace

PlotLine timeLine(const Curve& curve, const Extent& view, int columns)
{
    PlotLine line = curve.look;
    const double step = lengthOf(view) / std::max(1, columns);
    // Slices lie on a grid of their own, so that a noisy curve does not shimmer as it pans.
    const double start = (std::floor(view.low / step) - 1) * step;
    const int slices = columns + 3;
    std::size_t first = curve.source.countUpTo(start);
    addCrossing(line, curve, first, start);
    for (int slice = 1; slice <= slices; ++slice) {
        const std::size_t last = curve.source.countUpTo(start + slice * step);
        addColumn(line, curve, first, last);
        first = last;
    }
    addCrossing(line, curve, first, start + slices * step);
    addHold(line, curve, {start, start + slices * step});
    return line;
}

PlotLine xyLine(const Curve& curve, const Extent& view)
{
    constexpr std::size_t mostPoints = 5000;
    PlotLine line = curve.look;
    line.stroke = Stroke::Path;
    const std::size_t first = curve.source.indexAt(view.low).value_or(0);
    const std::size_t last = curve.source.countUpTo(view.high);
    for (std::size_t i = first; i < last; i += (last - first) / mostPoints + 1) {
        if (const auto point = xyPoint(curve, i))
            line.points.push_back(*point);
        else if (!line.points.empty())
            addGap(line, line.points.back().x());
    }
    breakAtWraps(line);
    return line;
}

PlotLine profileLine(const Curve& curve, double seconds)
{
    PlotLine line = curve.look;
    line.stroke = Stroke::Dots;
    const ChannelInfo& info = curve.source.signal->info();
    const bool hasAngles = analysis::hasScanLayout(info);
    const int perRing =
        hasAngles ? std::max(1, info.width / static_cast<int>(info.scan.elevations.size())) : info.width;
    const auto index = curve.source.indexAt(seconds);
    // Of a very wide channel, the highest of each few numbers stands for them.
    constexpr int mostDots = 8192;
    const int stride = info.meaning == Meaning::Scan ? 1 : info.width / mostDots + 1;
    for (int first = 0; index && first < info.width; first += stride) {
        const std::span some =
            curve.source.signal->values(*index).subspan(first, std::min(stride, info.width - first));
        const auto highest = std::ranges::max_element(
            some, {}, [](double value) { return isValue(value) ? value : -HUGE_VAL; });
        const int beam = first + static_cast<int>(highest - some.begin());
        const double x =
            hasAngles ? degrees(info.scan.firstAngle + info.scan.angleStep * (beam % perRing)) : beam;
        const double reading = curve.source.valueAt(*index, beam);
        if (isValue(reading))
            line.points.emplace_back(x, reading);
        else if (isNoReturn(reading))
            line.noReturns.push_back(x);
    }
    return line;
}

std::optional<QPointF> xyPointAt(const Curve& curve, double seconds)
{
    const auto index = curve.source.indexAt(seconds);
    return index ? xyPoint(curve, *index) : std::nullopt;
}

double readingAt(const Curve& curve, double seconds)
{
    const auto index = curve.source.indexAt(seconds);
    return index ? curve.source.valueAt(*index, curve.element) : notSent;
}

} // namespace simwright
