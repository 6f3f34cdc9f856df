#pragma once

#include <simwright/Math.h>

#include <algorithm>
#include <limits>
#include <vector>

namespace simwright::cardeck {

/// A line through points in the world frame. Distances along it are measured in plan, from its first point.
class Path {
public:
    /// Where a point lies beside a path. `left` is negative on the right.
    struct Place {
        double along = 0;
        double left = 0;
    };

    Path() = default;

    explicit Path(const std::vector<Vec3>& points)
    {
        for (const Vec3& point : points)
            append(point);
    }

    /// A point that repeats the last is left out.
    void append(const Vec3& point)
    {
        const double step = points_.empty() ? 0 : flat(point - points_.back()).length();
        if (points_.empty() || step > 1e-6) {
            marks_.push_back(length() + step);
            points_.push_back(point);
        }
    }

    /// Makes it end at `along`, which must be more than 0.
    void endAt(double along)
    {
        const Vec3 end = pointAt(along);
        while (marks_.size() > 1 && marks_.back() >= along) {
            marks_.pop_back();
            points_.pop_back();
        }
        append(end);
    }

    const std::vector<Vec3>& points() const { return points_; }
    /// The distance to each point.
    const std::vector<double>& marks() const { return marks_; }
    double length() const { return marks_.empty() ? 0 : marks_.back(); }
    Path reversed() const { return Path({points_.rbegin(), points_.rend()}); }

    // These need two points. Beyond its ends, a path runs straight on and level.
    Vec3 pointAt(double along) const
    {
        const std::size_t i = legAt(along);
        Vec3 point = points_[i] + (points_[i + 1] - points_[i]) * ((along - marks_[i]) / legLength(i));
        if (along < 0 || along > length())
            point.z = along < 0 ? points_.front().z : points_.back().z;
        return point;
    }

    /// Level, and of unit length.
    Vec3 directionAt(double along) const { return legDirection(legAt(along)); }

    Place placeOf(const Vec3& point) const
    {
        Place best;
        double nearest = std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
            const Vec3 direction = legDirection(i);
            const Vec3 offset = flat(point - points_[i]);
            const double free = offset.dot(direction);
            const double held = std::clamp(free, 0.0, legLength(i));
            const double distance = (offset - direction * held).length();
            if (distance >= nearest)
                continue;
            nearest = distance;
            const double side = direction.cross(offset).z;
            const bool isPastAnEnd = (i == 0 && free < held) || (i + 2 == points_.size() && free > held);
            best = isPastAnEnd ? Place{marks_[i] + free, side}
                               : Place{marks_[i] + held, std::copysign(distance, side)};
        }
        return best;
    }

    static constexpr Vec3 flat(const Vec3& vector) { return {vector.x, vector.y, 0}; }

private:
    std::size_t legAt(double along) const
    {
        return static_cast<std::size_t>(std::upper_bound(marks_.begin() + 1, marks_.end() - 1, along) -
                                        marks_.begin() - 1);
    }

    double legLength(std::size_t i) const { return marks_[i + 1] - marks_[i]; }
    Vec3 legDirection(std::size_t i) const { return flat(points_[i + 1] - points_[i]) / legLength(i); }

    std::vector<Vec3> points_;
    std::vector<double> marks_;
};

} // namespace simwright::cardeck
