#include "racing/embedded/Contacts.h"

#include <limits>

namespace simwright::racing {
namespace {

/// Damage is this, times the obstacle's own figure, times the square of the closing speed.
constexpr double damageScale = 0.4;
/// Slower contacts neither bounce nor harm, so that a car can lean on a wall.
constexpr double gentle = 0.5;
/// Cars further apart than this in height are on and under a bridge.
constexpr double headroom = 2.5;

struct Material {
    double friction;
    double rebound;
    double damage;
};
constexpr Material bodywork{0.2, 0.2, 5};

Vec3 leftOf(const Vec3& direction)
{
    return {-direction.y, direction.x, 0};
}

/// `normal` points towards `car`. `other` is null for a barrier.
void collide(Car& car, Car* other, const Vec3& point, const Vec3& normal, const Material& material)
{
    const Vec3 arm = point - car.position();
    const Vec3 otherArm = other ? point - other->position() : Vec3{};
    const auto speedAlong = [&](const Vec3& way) {
        return (car.velocityAt(arm) - (other ? other->velocityAt(otherArm) : Vec3{})).dot(way);
    };
    const auto mobility = [&](const Vec3& way) {
        return car.mobility(arm, way) + (other ? other->mobility(otherArm, way) : 0);
    };
    const auto strike = [&](const Vec3& impulse) {
        car.strike(arm, impulse);
        if (other)
            other->strike(otherArm, -impulse);
    };

    const double closing = -speedAlong(normal);
    if (closing <= 0)
        return;
    const double impulse =
        closing * (closing > gentle ? 1 + std::min(material.rebound, 1.0) : 1) / mobility(normal);
    strike(normal * impulse);
    const Vec3 tangent = leftOf(normal);
    const double friction = material.friction * impulse;
    strike(tangent * std::clamp(-speedAlong(tangent) / mobility(tangent), -friction, friction));
    if (closing > gentle)
        for (Car* harmed : {&car, other})
            if (harmed)
                harmed->harm(damageScale * material.damage * closing * closing);
}

/// A face that runs along the road.
struct Wall {
    double offset = 0;
    /// The change of its offset for each metre of road.
    double flare = 0;
    int surface = 0;
};

/// The nearest face to the left (`side` +1) or right of a car whose centre is at `carOffset`. A border wall,
/// such as a pit wall, has a lane behind it.
Wall wallBeside(const TrackPiece& piece, double share, double carOffset, double side)
{
    const auto edge = [&](double sign) { return (sign > 0 ? piece.leftWidth : piece.rightWidth).at(share); };
    const auto verge = [&](double sign) -> const Verge& { return sign > 0 ? piece.left : piece.right; };
    const auto walled = [&](double sign) {
        return verge(sign).borderStyle == BorderStyle::Wall && verge(sign).borderWidth > 0;
    };
    const auto behindWall = [&](double sign) {
        constexpr double narrowestLane = 2.5;
        return walled(sign) && verge(sign).runOffWidth.at(share) > narrowestLane &&
               carOffset * sign > edge(sign) + verge(sign).borderWidth / 2;
    };
    if (behindWall(-side))
        return {-side * (edge(-side) + verge(-side).borderWidth), 0, verge(-side).borderSurface};
    const Verge& near = verge(side);
    if (walled(side) && !behindWall(side))
        return {side * edge(side), 0, near.borderSurface};
    return {side * (edge(side) + near.borderWidth + near.runOffWidth.at(share)),
            side * (near.runOffWidth.end - near.runOffWidth.start) / piece.length, near.barrierSurface};
}

void meetWall(Car& car, const Track& track, double side)
{
    // Corners that are about as deep share the contact, so that a square hit does not spin the car.
    constexpr double alike = 0.05;
    // Where a wall steps in, the car is eased aside instead of jumping.
    constexpr double longestShift = 2;
    const std::array<Vec3, 4> corners = car.corners();
    std::array<double, 4> depths{};
    std::array<Wall, 4> walls;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec3 corner = car.position() + corners[i];
        const TrackPlace place = track.locate(corner.x, corner.y, car.place().piece);
        walls[i] = wallBeside(track.pieces[place.piece], place.share, car.place().offset, side);
        depths[i] = (place.offset - walls[i].offset) * side;
    }
    const auto deepest = std::ranges::max_element(depths);
    if (*deepest <= 0)
        return;
    Vec3 arm;
    double weights = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        const double weight = std::max(0.0, depths[i] - *deepest + alike);
        arm = arm + corners[i] * weight;
        weights += weight;
    }
    const Wall& wall = walls[deepest - depths.begin()];
    const Vec3 roadLeft = leftOf(car.roadDirection());
    const Vec3 normal = (roadLeft - car.roadDirection() * wall.flare).normalized() * -side;
    const Surface& surface = track.surfaces[wall.surface];
    collide(car, nullptr, car.position() + arm / weights, normal,
            {surface.friction, surface.rebound, surface.damage});
    car.shift(normal * std::min(*deepest * std::abs(normal.dot(roadLeft)), longestShift));
}

/// How far the body reaches from its centre along `axis`.
double reach(const Car& car, const CarSetup& setup, const Vec3& axis)
{
    return (setup.length * std::abs(car.facing().dot(axis)) +
            setup.width * std::abs(leftOf(car.facing()).dot(axis))) /
           2;
}

/// The middle of the corners that are inside the other car.
Vec3 contactPoint(const Car& a, const Car& b, const CarSetup& setup)
{
    constexpr double margin = 0.02;
    Vec3 sum;
    int count = 0;
    for (const auto& [car, other] : {std::pair(&a, &b), std::pair(&b, &a)})
        for (const Vec3& arm : car->corners()) {
            const Vec3 corner = car->position() + arm;
            const Vec3 seen = corner - other->position();
            if (std::abs(seen.dot(other->facing())) < setup.length / 2 + margin &&
                std::abs(seen.dot(leftOf(other->facing()))) < setup.width / 2 + margin) {
                sum = sum + corner;
                ++count;
            }
        }
    return count > 0 ? sum / count : (a.position() + b.position()) / 2;
}

} // namespace

void meetBarriers(Car& car, const Track& track, const CarSetup& setup)
{
    const double farthestCorner = (setup.length + setup.width) / 2;
    for (const double side : {1.0, -1.0}) {
        const TrackPlace& place = car.place();
        const Wall wall = wallBeside(track.pieces[place.piece], place.share, place.offset, side);
        if ((wall.offset - place.offset) * side < farthestCorner)
            meetWall(car, track, side);
    }
}

void meetEachOther(Car& a, Car& b, const CarSetup& setup, double seconds)
{
    const Vec3 apart = a.position() - b.position();
    if (std::abs(apart.z) > headroom ||
        apart.x * apart.x + apart.y * apart.y > setup.length * setup.length + setup.width * setup.width)
        return;
    // Of the four axes that could separate the boxes, take the one that did so last.
    Vec3 normal;
    double depth = 0;
    double leastBefore = std::numeric_limits<double>::infinity();
    for (Vec3 axis : {a.facing(), leftOf(a.facing()), b.facing(), leftOf(b.facing())}) {
        if (axis.dot(apart) < 0)
            axis = -axis;
        const double overlap = reach(a, setup, axis) + reach(b, setup, axis) - axis.dot(apart);
        if (overlap <= 0)
            return;
        const double before = overlap + (a.velocity() - b.velocity()).dot(axis) * seconds;
        if (before < leastBefore) {
            leastBefore = before;
            normal = axis;
            depth = overlap;
        }
    }
    collide(a, &b, contactPoint(a, b, setup), normal, bodywork);
    a.shift(normal * (depth / 2));
    b.shift(normal * (-depth / 2));
}

} // namespace simwright::racing
