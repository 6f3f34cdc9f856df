#include "ScanMap.h"

#include <QHash>

#include <algorithm>

namespace simwright::rig {
namespace {

/// Keeps cell numbers within an int.
constexpr double farthestPose = 1e7;

/// The pose at a scan's own time, or between the two around it.
std::optional<Pose> poseAt(const Series& poses, Time time)
{
    const auto sample = [&](std::size_t index) -> std::optional<Pose> {
        const std::span<const double> v = poses.values(index);
        if (!std::ranges::all_of(v, [](double part) { return std::abs(part) < farthestPose; }))
            return std::nullopt;
        return Pose{{v[0], v[1], 0}, Quat::fromYaw(v[2])};
    };
    const std::size_t next = poses.countUpTo(time);
    if (next > 0 && poses.time(next - 1) == time)
        return sample(next - 1);
    if (next == 0 || next == poses.size())
        return std::nullopt;
    const std::optional<Pose> before = sample(next - 1);
    const std::optional<Pose> after = sample(next);
    if (!before || !after)
        return std::nullopt;
    const Time from = poses.time(next - 1);
    return interpolate(*before, *after, toSeconds(time - from) / toSeconds(poses.time(next) - from));
}

/// Calls `visit(scanner, hit)` for each beam that returned.
template <class Visit>
void forEachBeam(const Series& scans, const Series& poses, double maxRange, Visit visit)
{
    std::vector<Vec3> directions(scans.info().width);
    for (int beam = 0; beam < scans.info().width; ++beam)
        directions[beam] = scans.info().beamDirection(beam);
    for (std::size_t scan = 0; scan < scans.size(); ++scan) {
        const std::optional<Pose> pose = poseAt(poses, scans.time(scan));
        const std::span<const double> ranges = scans.values(scan);
        for (std::size_t beam = 0; pose && beam < ranges.size(); ++beam) {
            if (ranges[beam] > 0 && ranges[beam] <= maxRange)
                visit(pose->position, *pose * (directions[beam] * ranges[beam]));
        }
    }
}

struct HitCell {
    std::vector<Vec3> hits;
    /// The sum of the unit directions from the hits to the scanner.
    Vec3 seenFrom;
    std::size_t passes = 0;

    double hitShare() const
    {
        return static_cast<double>(hits.size()) / static_cast<double>(hits.size() + passes);
    }
};

/// Holds only the cells that were hit, so its size does not depend on the area covered.
class HitGrid {
public:
    explicit HitGrid(double cellSize) : cellSize_(cellSize) {}

    /// In the order first hit.
    const std::vector<HitCell>& cells() const { return cells_; }

    void addHit(const Vec3& scanner, const Vec3& hit)
    {
        const quint64 key = keyOf(numberOf(hit.x), numberOf(hit.y));
        if (!indices_.contains(key)) {
            indices_.insert(key, cells_.size());
            cells_.emplace_back();
        }
        HitCell& cell = cells_[indices_.value(key)];
        cell.hits.push_back(hit);
        cell.seenFrom = cell.seenFrom + (scanner - hit).normalized();
    }

    /// Counts a pass in each cell that the beam crosses before its last (Amanatides and Woo).
    void addPasses(const Vec3& scanner, const Vec3& hit)
    {
        Walk x = walk(scanner.x, hit.x);
        Walk y = walk(scanner.y, hit.y);
        while (x.cell != x.last || y.cell != y.last) {
            if (const auto found = indices_.constFind(keyOf(x.cell, y.cell)); found != indices_.constEnd())
                ++cells_[*found].passes;
            Walk& first = y.cell == y.last || (x.cell != x.last && x.nextEdge < y.nextEdge) ? x : y;
            first.cell += first.cell < first.last ? 1 : -1;
            first.nextEdge += first.perCell;
        }
    }

    std::vector<Vec3> hitsNear(const Vec3& centre, double radius) const
    {
        std::vector<Vec3> near;
        for (int x = numberOf(centre.x - radius); x <= numberOf(centre.x + radius); ++x) {
            for (int y = numberOf(centre.y - radius); y <= numberOf(centre.y + radius); ++y) {
                if (const auto found = indices_.constFind(keyOf(x, y)); found != indices_.constEnd()) {
                    std::ranges::copy_if(cells_[*found].hits, std::back_inserter(near),
                                         [&](const Vec3& hit) { return (hit - centre).length() <= radius; });
                }
            }
        }
        return near;
    }

private:
    /// A beam's progress along one axis, in shares of its length.
    struct Walk {
        int cell;
        int last;
        double nextEdge;
        double perCell;
    };

    Walk walk(double from, double to) const
    {
        const int cell = numberOf(from);
        const int last = numberOf(to);
        if (cell == last)
            return {cell, last, 0, 0};
        const double edge = (last > cell ? cell + 1 : cell) * cellSize_;
        return {cell, last, (edge - from) / (to - from), cellSize_ / std::abs(to - from)};
    }

    int numberOf(double coordinate) const { return static_cast<int>(std::floor(coordinate / cellSize_)); }
    static quint64 keyOf(int x, int y) { return quint64(quint32(x)) << 32 | quint32(y); }

    double cellSize_;
    QHash<quint64, std::size_t> indices_;
    std::vector<HitCell> cells_;
};

Vec3 meanOf(const std::vector<Vec3>& points)
{
    Vec3 sum;
    for (const Vec3& point : points)
        sum = sum + point;
    return sum / static_cast<double>(points.size());
}

struct Line {
    Vec3 point;
    Vec3 direction;
};

/// By total least squares. Empty if the points are too few or all in one place.
std::optional<Line> fitLine(const std::vector<Vec3>& points)
{
    if (points.size() < 3)
        return std::nullopt;
    const Vec3 mean = meanOf(points);
    double xx = 0, xy = 0, yy = 0;
    for (const Vec3& point : points) {
        const Vec3 offset = point - mean;
        xx += offset.x * offset.x;
        xy += offset.x * offset.y;
        yy += offset.y * offset.y;
    }
    if (xx + yy < 1e-12)
        return std::nullopt;
    const double angle = std::atan2(2 * xy, xx - yy) / 2;
    return Line{mean, {std::cos(angle), std::sin(angle), 0}};
}

} // namespace

std::vector<Segment> mapFromScans(const Series& scans, const Series& poses,
                                  const ScanMapParameters& parameters)
{
    HitGrid grid(parameters.cellSize);
    forEachBeam(scans, poses, parameters.maxRange, std::bind_front(&HitGrid::addHit, &grid));
    forEachBeam(scans, poses, parameters.maxRange, std::bind_front(&HitGrid::addPasses, &grid));

    std::vector<Segment> segments;
    for (const HitCell& cell : grid.cells()) {
        if (cell.hitShare() < parameters.occupiedShare)
            continue;
        const Vec3 mean = meanOf(cell.hits);
        const Line facingScanner{mean, cell.seenFrom.cross({0, 0, -1}).normalized()};
        const Line line = fitLine(grid.hitsNear(mean, parameters.fitRadius)).value_or(facingScanner);
        const Vec3 centre = line.point + line.direction * line.direction.dot(mean - line.point);
        const Vec3 half = line.direction * std::copysign(parameters.segmentLength / 2,
                                                         line.direction.dot(facingScanner.direction));
        segments.push_back({centre - half, centre + half});
    }
    return segments;
}

} // namespace simwright::rig
