#pragma once

#include <simwright/cardeck/Path.h>

namespace simwright::cardeck {

/// A rectangle in plan. The z of `centre` is that of the floor that it stands on.
struct Footprint {
    Vec3 centre;
    /// Level, of unit length, along its length.
    Vec3 axis{1, 0, 0};
    double halfLength = 0;
    double halfWidth = 0;

    static Footprint between(const Vec3& from, const Vec3& to, double width)
    {
        const Vec3 span = Path::flat(to - from);
        const double length = span.length();
        return {(from + to) / 2, length > 0 ? span / length : Vec3{1, 0, 0}, length / 2, width / 2};
    }

    Vec3 left() const { return {-axis.y, axis.x, 0}; }
    Footprint grown(double margin) const { return {centre, axis, halfLength + margin, halfWidth + margin}; }

    /// Half its extent in a direction.
    double reach(const Vec3& direction) const
    {
        return halfLength * std::abs(axis.dot(direction)) + halfWidth * std::abs(left().dot(direction));
    }

    bool contains(const Vec3& point) const { return overlaps({point}); }

    bool overlaps(const Footprint& other) const
    {
        const Vec3 offset = other.centre - centre;
        const auto separates = [&](const Vec3& direction) {
            return std::abs(offset.dot(direction)) >= reach(direction) + other.reach(direction);
        };
        return !(separates(axis) || separates(left()) || separates(other.axis) || separates(other.left()));
    }
};

} // namespace simwright::cardeck
