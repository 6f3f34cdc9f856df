#include "racing/embedded/RoadEdges.h"

#include <limits>

namespace simwright::racing {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

} // namespace

RoadEdges::Arc::Arc(const Vec3& from, const Vec3& to, double bend)
    : middle((from + to) / 2),
      along((to - from).normalized()),
      halfChord((to - from).length() / 2),
      curvature(std::abs(bend) * halfChord < 0.5 ? bend : 0),
      cosine(std::sqrt(1 - curvature * curvature * halfChord * halfChord))
{
}

double RoadEdges::Arc::crossing(const Vec3& origin, const Vec3& direction, double side) const
{
    // In the chord's frame the arc is k (x² + y² - h²) / 2 = y cos, which also holds for a straight.
    const double x = (origin.x - middle.x) * along.x + (origin.y - middle.y) * along.y;
    const double y = (origin.y - middle.y) * along.x - (origin.x - middle.x) * along.y;
    const double dx = direction.x * along.x + direction.y * along.y;
    const double dy = direction.y * along.x - direction.x * along.y;
    const double linear = curvature * (x * dx + y * dy) - dy * cosine;
    const double constant = curvature * (x * x + y * y - halfChord * halfChord) / 2 - y * cosine;
    const double discriminant = linear * linear - 2 * curvature * constant;
    if (discriminant < 0)
        return never;
    const double distance = 2 * constant / (side * std::sqrt(discriminant) - linear);
    const bool onArc =
        std::abs(x + distance * dx) <= halfChord + 1e-6 && (y + distance * dy) * curvature < cosine;
    return distance > -1e-6 && onArc ? std::max(distance, 0.0) : never;
}

RoadEdges::RoadEdges(const Track& track)
{
    const int count = int(track.pieces.size());
    for (int i = 0; i < count; ++i) {
        const TrackPiece& piece = track.pieces[i];
        const double cosine = std::cos(piece.heading);
        const double sine = std::sin(piece.heading);
        gates_.push_back({piece.x - piece.leftWidth.start * sine, piece.y + piece.leftWidth.start * cosine,
                          piece.x + piece.rightWidth.start * sine, piece.y - piece.rightWidth.start * cosine,
                          0});
    }
    for (int i = 0; i < count; ++i) {
        const TrackPiece& piece = track.pieces[i];
        const auto bendAt = [&](double offset) {
            return piece.curvature / std::max(0.01, 1 - piece.curvature * offset);
        };
        Gate& from = gates_[i];
        const Gate& to = gates_[track.next(i)];
        left_.emplace_back(Vec3{from.leftX, from.leftY}, Vec3{to.leftX, to.leftY},
                           bendAt(piece.leftWidth.at(0.5)));
        right_.emplace_back(Vec3{from.rightX, from.rightY}, Vec3{to.rightX, to.rightY},
                            bendAt(-piece.rightWidth.at(0.5)));
        for (const Arc& arc : {left_.back(), right_.back()})
            from.bulge = std::max(from.bulge,
                                  std::abs(arc.curvature) * arc.halfChord * arc.halfChord / (1 + arc.cosine));
    }
}

double RoadEdges::cast(const Vec3& origin, const Vec3& direction, int piece, const Vec3& roadDirection,
                       double range) const
{
    // A ray runs through gate after gate, one way. An edge is only solved for where the ray comes near a
    // gate's end.
    const int count = int(gates_.size());
    const bool forwards = direction.dot(roadDirection) >= 0;
    const double way = forwards ? 1 : -1;
    const auto clearance = [&](double x, double y) {
        return way * (direction.x * (y - origin.y) - direction.y * (x - origin.x));
    };
    const auto distanceTo = [&](double x, double y) {
        return direction.x * (x - origin.x) + direction.y * (y - origin.y);
    };

    double leftBefore = -1;
    double rightBefore = -1;
    for (int walked = 0; walked < count; ++walked) {
        const int following =
            forwards ? (piece + 1 == count ? 0 : piece + 1) : (piece == 0 ? count : piece) - 1;
        const Gate& gate = gates_[forwards ? following : piece];
        const double left = clearance(gate.leftX, gate.leftY);
        const double right = -clearance(gate.rightX, gate.rightY);
        double hit = never;
        if (std::min(left, leftBefore) <= gates_[piece].bulge)
            hit = left_[piece].crossing(origin, direction, 1);
        if (std::min(right, rightBefore) <= gates_[piece].bulge)
            hit = std::min(hit, right_[piece].crossing(origin, direction, -1));
        if (hit != never)
            return std::min(hit, range);

        const double toLeft = distanceTo(gate.leftX, gate.leftY);
        const double toRight = distanceTo(gate.rightX, gate.rightY);
        // Only rounding, or the gap where a lap does not quite close, lets a ray past an edge unseen.
        if (left < 0 || right < 0)
            return std::clamp(left < 0 ? toLeft : toRight, 0.0, range);
        if (std::min(toLeft, toRight) > range)
            break;
        leftBefore = left;
        rightBefore = right;
        piece = following;
    }
    return range;
}

} // namespace simwright::racing
