#include "core/coverage/Tally.h"

#include <QVarLengthArray>

namespace simwright::coverage {
namespace {

/// Lines of sight start this far out, so that the surface that a sensor sits on does not hide everything.
constexpr double standOff = 1e-4;
/// A standing target is looked for at heights this far apart.
constexpr double probeSpacing = 0.1;

using Polygon = QVarLengthArray<Vec3, 6>;

/// The part of a convex polygon on the side of a plane that its normal points to.
Polygon clipped(const Polygon& polygon, const Vec3& point, const Vec3& normal)
{
    Polygon kept;
    Vec3 previous = polygon.back();
    for (const Vec3& corner : polygon) {
        const double before = (previous - point).dot(normal);
        const double now = (corner - point).dot(normal);
        if ((before < 0) != (now < 0))
            kept.push_back(previous + (corner - previous) * (before / (before - now)));
        if (now >= 0)
            kept.push_back(corner);
        previous = corner;
    }
    return kept;
}

/// A solid that is thinner than a cell could slip between the cells' centres.
Geometry atLeast(double width, Geometry geometry)
{
    if (auto* box = std::get_if<Box>(&geometry))
        box->size = {std::max(box->size.x, width), std::max(box->size.y, width), box->size.z};
    else if (auto* cylinder = std::get_if<Cylinder>(&geometry))
        cylinder->radius = std::max(cylinder->radius, width * 0.75);
    return geometry;
}

/// The direction of a cylinder that has the sensor in the middle of one end.
std::optional<Vec3> parallelBeam(const Geometry& geometry, const Pose& pose, const Vec3& sensor)
{
    const auto* cylinder = std::get_if<Cylinder>(&geometry);
    for (const double side : {1.0, -1.0}) {
        if (cylinder && (pose * Vec3{0, 0, -side * cylinder->height / 2} - sensor).length() < 1e-5)
            return pose.rotation * Vec3{0, 0, side};
    }
    return std::nullopt;
}

/// How far from the sensor its field of view goes.
double reachOf(const Shapes& fieldOfView)
{
    double reach = 0;
    for (const Shape& shape : fieldOfView) {
        const auto include = [&](const std::vector<Vec3>& points) {
            for (const Vec3& point : points)
                reach = std::max(reach, (shape.pose * point).length());
        };
        if (const auto* geometry = std::get_if<Geometry>(&shape.figure))
            include(tessellate(*geometry)->vertices);
        else if (const auto* lines = std::get_if<Lines>(&shape.figure))
            include(lines->ends);
        else if (const auto* points = std::get_if<Points>(&shape.figure))
            include(points->points);
    }
    return reach;
}

} // namespace

Tally::Tally(Map& map, const Heights& forSolids, const Heights& forRays)
    : map_(map),
      forSolids_(forSolids),
      forRays_(forRays),
      stripWidth_(std::max(rayWidth, map.grid.cellSize)),
      seenBy_(map.cells.size())
{
}

void Tally::add(const Viewer& viewer, const SceneQuery& scene)
{
    viewer_ = &viewer;
    scene_ = &scene;
    ++number_;
    if (!viewer.scans.empty()) {
        addScans();
        return;
    }
    for (const Shape& shape : viewer.fieldOfView) {
        if (const auto* geometry = std::get_if<Geometry>(&shape.figure))
            addSolid(*geometry, viewer.pose * shape.pose);
        else if (const auto* lines = std::get_if<Lines>(&shape.figure))
            addLines(*lines, viewer.pose * shape.pose);
    }
}

void Tally::mark(std::size_t cell)
{
    Cover& kind = map_.cells[cell];
    if (std::exchange(seenBy_[cell], number_) != number_ && kind != Cover::Excluded)
        kind = kind == Cover::Blind ? Cover::SeenOnce : Cover::Overlap;
}

void Tally::addSolid(const Geometry& geometry, const Pose& pose)
{
    const Vec3 sensor = viewer_->pose.position;
    const std::optional<Vec3> axis = parallelBeam(geometry, pose, sensor);
    // Other solids are volumes, such as a loop's field, and SceneQuery::near finds what is hidden in those.
    const bool canBeHidden = axis || viewer_->needsLineOfSight || std::holds_alternative<Mesh>(geometry);
    const double echo = viewer_->nearestEcho;
    const double spread = axis ? std::get<Cylinder>(geometry).radius : 0;
    const Heights wanted = forSolids_ & Heights{sensor.z - echo - spread, sensor.z + echo + spread};
    if ((heightsOf(boundsOf(geometry).at(pose)) & wanted).isEmpty())
        return;

    const auto sees = [&](const Vec3& point) {
        const double distance = axis ? (point - sensor).dot(*axis) : (point - sensor).length();
        if (distance > echo)
            return false;
        if (!canBeHidden || distance <= standOff)
            return true;
        const Vec3 direction = axis ? *axis : (point - sensor) / distance;
        return !scene_->cast({point - direction * (distance - standOff), direction, distance - standOff});
    };
    const Grid& grid = map_.grid;
    const Relief relief(grid, placedTriangles(atLeast(grid.cellSize, geometry), pose));
    relief.forEach([&](int column, int row, const Heights& inField) {
        const std::size_t cell = grid.indexOf(column, row);
        const Heights part = inField & wanted;
        if (part.isEmpty() || map_.cells[cell] == Cover::Excluded || map_.cells[cell] == Cover::Overlap)
            return;
        constexpr double mostGaps = 40;
        const int gaps =
            static_cast<int>(std::min(mostGaps, std::ceil((part.high - part.low) / probeSpacing)));
        // From the top, which is the least often hidden.
        for (int probe = 0; probe <= gaps; ++probe) {
            const double z = std::lerp(part.high, part.low, probe / std::max(1.0, double(gaps)));
            if (sees({grid.centreX(column), grid.centreY(row), z})) {
                mark(cell);
                return;
            }
        }
    });
}

void Tally::addLines(const Lines& lines, const Pose& pose)
{
    const std::vector<Vec3>& ends = lines.ends;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        const Vec3 from = pose * ends[i];
        const Vec3 to = pose * ends[i + 1];
        const bool isJoined =
            (i > 0 && ends[i - 1] == ends[i]) || (i + 2 < ends.size() && ends[i + 1] == ends[i + 2]);
        if (!isJoined) {
            addRay(from, to);
            continue;
        }
        // Joined segments are the outline of a fan.
        constexpr double mostGaps = 4096;
        const double gaps = std::clamp(std::ceil(2 * (to - from).length() / stripWidth_), 1.0, mostGaps);
        for (int ray = 0; ray <= gaps; ++ray)
            addRay(viewer_->pose.position, from + (to - from) * (ray / gaps));
    }
}

void Tally::addScans()
{
    const double reach = std::max(reachOf(viewer_->fieldOfView), viewer_->farthestReturn);
    for (const ChannelInfo& scan : viewer_->scans) {
        for (int beam = 0; beam < scan.width; ++beam)
            addRay(viewer_->pose.position, viewer_->pose * (scan.beamDirection(beam) * reach));
    }
}

void Tally::addRay(const Vec3& from, const Vec3& to)
{
    const Vec3 direction = (to - from).normalized();
    double start = 0;
    double end = (to - from).length();
    if (std::abs(direction.z) > 1e-12) {
        const double atLow = (forRays_.low - from.z) / direction.z;
        const double atHigh = (forRays_.high - from.z) / direction.z;
        start = std::max(start, std::min(atLow, atHigh));
        end = std::min(end, std::max(atLow, atHigh));
    } else if ((Heights{from.z, from.z} & forRays_).isEmpty()) {
        return;
    }
    if (!(start < end))
        return;
    const std::optional<Hit> hit = scene_->cast({from + direction * standOff, direction, end});
    end = hit ? hit->distance : end;
    if (start >= end)
        return;

    const Vec3 level{direction.x, direction.y, 0};
    const Vec3 along = (level.length() > 1e-9 ? level.normalized() : Vec3{1, 0, 0}) * (stripWidth_ / 2);
    const Vec3 across{-along.y, along.x, 0};
    // A steep ray still gets a square.
    const double padding = std::max(0.0, 1 - (end - start) * level.length() / stripWidth_);
    const Vec3 first = from + direction * start - along * padding;
    const Vec3 last = from + direction * end + along * padding;
    Polygon strip{first - across, last - across, last + across, first + across};
    // Its corners must not reach through the wall that ends it.
    if (hit && std::abs(hit->normal.z) < 0.5)
        strip = clipped(strip, hit->point, {hit->normal.x, hit->normal.y, 0});
    forSpansUnder(map_.grid, {strip.data(), static_cast<std::size_t>(strip.size())},
                  [this](int row, int firstColumn, int endColumn) {
                      for (int column = firstColumn; column < endColumn; ++column)
                          mark(map_.grid.indexOf(column, row));
                  });
}

} // namespace simwright::coverage
