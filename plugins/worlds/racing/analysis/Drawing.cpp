#include "racing/analysis/Drawing.h"

#include "racing/scenery/Facets.h"

namespace simwright::racing {
namespace {

const QString trailLayer = QStringLiteral("driven path");
constexpr int shades = 16;

/// A mesh, because a recording stores it once however often it is drawn.
Shape ribbon(const Line& line, double lift, Color color, const QString& layer)
{
    constexpr double halfWidth = 0.1;
    const auto edge = [&](std::size_t index, double side) {
        const LinePoint& point = line.points[index % line.points.size()];
        return point.position + Quat::fromYaw(point.heading) * Vec3{0, side * halfWidth, lift};
    };
    Facets facets;
    for (std::size_t i = 0; i < line.points.size(); ++i)
        facets.addQuad(edge(i, 1), edge(i, -1), edge(i + 1, -1), edge(i + 1, 1));
    return {Geometry(facets.take()), {}, color, "world.analysis", layer};
}

/// From blue through green and yellow to red: all are bright enough to show on asphalt.
Color shadeOf(int shade)
{
    constexpr std::array<Vec3, 5> stops{
        {{70, 110, 255}, {20, 205, 235}, {70, 225, 90}, {255, 220, 40}, {250, 60, 40}}};
    const double place = (stops.size() - 1.0) * shade / (shades - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const Vec3 mix = stops[below] + (stops[below + 1] - stops[below]) * (place - static_cast<double>(below));
    return {static_cast<std::uint8_t>(mix.x), static_cast<std::uint8_t>(mix.y),
            static_cast<std::uint8_t>(mix.z)};
}

} // namespace

Shapes drawLines(const TrackStudy& study)
{
    return {ribbon(study.shortest, 0.06, {235, 150, 235}, "shortest line"),
            ribbon(study.smoothest, 0.08, {255, 255, 255}, "minimum-curvature line")};
}

SpeedTrail::SpeedTrail(const Track& track) : lapLength_(track.length())
{
    const auto [west, east] = std::ranges::minmax(track.pieces, {}, &TrackPiece::x);
    const auto [south, north] = std::ranges::minmax(track.pieces, {}, &TrackPiece::y);
    const double size = std::max(east.x - west.x, north.y - south.y);
    scaleFrom_ = {(west.x + east.x) / 2 - size / 8, south.y - 15 - size / 25, south.height.start + 0.5};
    scaleTo_ = scaleFrom_ + Vec3{size / 4, 0, 0};
}

void SpeedTrail::add(const Vec3& ground, double speedKmh)
{
    // The faster a car, the straighter its path.
    const double step = marks_.empty() ? 0 : (ground - marks_.back().point).length();
    if (!marks_.empty() && step < 2 + speedKmh / 30)
        return;
    marks_.push_back({ground, speedKmh, marks_.empty() ? 0 : marks_.back().travelled + step});
    while (marks_.back().travelled - marks_.front().travelled > lapLength_)
        marks_.pop_front();
}

Shapes SpeedTrail::draw() const
{
    if (marks_.size() < 2)
        return {};
    constexpr double roundKmh = 20;
    const auto [slowest, fastest] = std::ranges::minmax(marks_, {}, &Mark::speedKmh);
    const double low = std::floor(slowest.speedKmh / roundKmh) * roundKmh;
    const double high = (std::floor(fastest.speedKmh / roundKmh) + 1) * roundKmh;
    std::array<Lines, shades> strokes;
    for (std::size_t i = 1; i < marks_.size(); ++i) {
        const auto shade = static_cast<std::size_t>((marks_[i].speedKmh - low) / (high - low) * shades);
        strokes[shade].ends.insert(strokes[shade].ends.end(), {marks_[i - 1].point, marks_[i].point});
    }
    const auto onScale = [this](double share) { return scaleFrom_ + (scaleTo_ - scaleFrom_) * share; };
    Shapes shapes;
    for (int shade = 0; shade < shades; ++shade) {
        Lines& lines = strokes[shade];
        lines.widthPx = 3;
        lines.ends.insert(lines.ends.end(), {onScale(1.0 * shade / shades), onScale((shade + 1.0) / shades)});
        shapes.push_back({std::move(lines), {{0, 0, 0.1}}, shadeOf(shade), {}, trailLayer});
    }
    for (const auto& [speed, share] : {std::pair(low, -0.3), std::pair(high, 1.3)})
        shapes.push_back({Label{QStringLiteral("%1 km/h").arg(speed)}, {onScale(share)}, {}, {}, trailLayer});
    return shapes;
}

} // namespace simwright::racing
