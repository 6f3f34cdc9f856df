#include "racing/lines/Line.h"

namespace simwright::racing {
namespace {

constexpr double usualSpacing = 3;
constexpr double fewestPoints = 200;
constexpr double mostPoints = 20'000;

double planLength(const Vec3& run)
{
    return std::hypot(run.x, run.y);
}

struct Corner {
    double turn = 0;
    double heading = 0;
    double lengthIn = 0;
    double lengthOut = 0;

    double span() const { return (lengthIn + lengthOut) / 2; }
    double curvature() const { return span() > 0 ? turn / span() : 0; }
};

Corner cornerAt(std::span<const Vec3> loop, std::size_t index)
{
    const Vec3 in = loop[index] - loop[(index + loop.size() - 1) % loop.size()];
    const Vec3 out = loop[(index + 1) % loop.size()] - loop[index];
    Corner corner{std::atan2(in.cross(out).z, in.x * out.x + in.y * out.y), std::atan2(in.y, in.x),
                  planLength(in), planLength(out)};
    corner.heading += corner.curvature() * corner.lengthIn / 2;
    return corner;
}

std::size_t pointCountOf(const Track& track)
{
    return static_cast<std::size_t>(std::clamp(track.length() / usualSpacing, fewestPoints, mostPoints));
}

/// Some tracks end a little beside their start. Sharing that gap out along the lap avoids a kink at the line.
Vec3 closingShift(const Track& track, double station)
{
    const int last = static_cast<int>(track.pieces.size()) - 1;
    const Vec3 gap = track.section(0.0).centre - track.section(TrackPlace{last, 1}).centre;
    return Vec3{gap.x, gap.y, 0} * (station / track.length());
}

std::vector<Gate> gatesOf(const Track& track, double margin)
{
    std::vector<Gate> gates(pointCountOf(track));
    const double spacing = track.length() / static_cast<double>(gates.size());
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const double station = spacing * static_cast<double>(i);
        const TrackSection road = track.section(station);
        Gate& gate = gates[i] = {road.centre + closingShift(track, station),
                                 {-std::sin(road.heading), std::cos(road.heading), 0},
                                 margin - road.rightWidth,
                                 road.leftWidth - margin};
        // Gates cross at the centre of a bend. A line must stay short of that, or it would run backwards.
        for (const double way : {-spacing, spacing}) {
            const double curvature = wrapAngle(track.section(station + way).heading - road.heading) / way;
            if (curvature > 0)
                gate.high = std::min(gate.high, 0.9 / curvature);
            else if (curvature < 0)
                gate.low = std::max(gate.low, 0.9 / curvature);
        }
    }
    return gates;
}

Line lineAt(const Track& track, std::span<const double> offsets)
{
    Line line{track.length() / static_cast<double>(offsets.size()), {}};
    std::vector<Vec3> closed;
    for (const double offset : offsets) {
        const double station = line.spacing * static_cast<double>(closed.size());
        line.points.push_back({offset, track.point(station, offset)});
        closed.push_back(line.points.back().position + closingShift(track, station));
    }
    for (std::size_t i = 0; i < closed.size(); ++i) {
        const Corner corner = cornerAt(closed, i);
        line.points[i].heading = corner.heading;
        line.points[i].curvature = corner.curvature();
        line.points[i].step = corner.lengthOut;
    }
    return line;
}

struct Between {
    std::size_t from = 0;
    std::size_t to = 0;
    double share = 0;
};

Between between(const Line& line, double station)
{
    const double whole = std::floor(station / line.spacing);
    const auto index = static_cast<std::ptrdiff_t>(whole);
    return {line.wrapped(index), line.wrapped(index + 1), station / line.spacing - whole};
}

} // namespace

std::size_t Line::wrapped(std::ptrdiff_t index) const
{
    const std::ptrdiff_t rest = index % std::ssize(points);
    return static_cast<std::size_t>(rest < 0 ? rest + std::ssize(points) : rest);
}

LinePoint Line::at(double station) const
{
    const auto [from, to, share] = between(*this, station);
    const LinePoint& a = points[from];
    const LinePoint& b = points[to];
    return {std::lerp(a.offset, b.offset, share), a.position + (b.position - a.position) * share,
            a.heading + wrapAngle(b.heading - a.heading) * share, std::lerp(a.curvature, b.curvature, share),
            a.step};
}

double Line::valueAt(std::span<const double> values, double station) const
{
    const auto [from, to, share] = between(*this, station);
    return std::lerp(values[from], values[to], share);
}

std::vector<Vec3> Line::positions() const
{
    std::vector<Vec3> all(points.size());
    std::ranges::transform(points, all.begin(), &LinePoint::position);
    return all;
}

Line centreLine(const Track& track)
{
    return lineAt(track, std::vector<double>(pointCountOf(track)));
}

Line cheapestLine(const Track& track, double margin, const LineCost& cost)
{
    return lineAt(track, cheapestOffsets(gatesOf(track, margin), cost));
}

Line shortestLine(const Track& track, double margin)
{
    return cheapestLine(track, margin, {.length = 1});
}

Line minimumCurvatureLine(const Track& track, double margin)
{
    return cheapestLine(track, margin, {.bending = 1});
}

double lengthOf(std::span<const Vec3> loop)
{
    double sum = 0;
    for (std::size_t i = 0; i < loop.size(); ++i)
        sum += planLength(loop[(i + 1) % loop.size()] - loop[i]);
    return sum;
}

double bendingOf(std::span<const Vec3> loop)
{
    double sum = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Corner corner = cornerAt(loop, i);
        sum += corner.turn * corner.curvature();
    }
    return sum;
}

} // namespace simwright::racing
