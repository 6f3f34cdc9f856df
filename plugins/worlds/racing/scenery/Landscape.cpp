#include "racing/scenery/Landscape.h"

#include "racing/scenery/Facets.h"
#include "racing/scenery/Roadway.h"

#include <simwright/Random.h>

namespace simwright::racing {
namespace {

constexpr int cellsAlongLongerSide = 48;
constexpr double depthBelowTrack = 0.3;

/// The track from barrier to barrier.
struct Span {
    Vec3 left;
    Vec3 right;

    Vec3 middle() const { return (left + right) / 2; }
};

double squaredPlanDistance(const Vec3& a, const Vec3& b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

std::vector<Span> spansOf(const Track& track)
{
    const int count = static_cast<int>(std::clamp(track.length() / 9, 16.0, 1500.0));
    std::vector<Span> spans;
    for (int i = 0; i < count; ++i) {
        const double station = track.length() * i / count;
        spans.push_back({outerEdge(track, station, 1), outerEdge(track, station, -1)});
    }
    return spans;
}

/// Heights on a grid of squares.
class Land {
public:
    explicit Land(const std::vector<Span>& spans)
    {
        Vec3 high = corner_ = spans.front().left;
        for (const Span& span : spans) {
            for (const Vec3& point : {span.left, span.right}) {
                corner_ = {std::min(corner_.x, point.x), std::min(corner_.y, point.y), 0};
                high = {std::max(high.x, point.x), std::max(high.y, point.y), 0};
            }
        }
        cell_ = std::max({high.x - corner_.x, high.y - corner_.y, 1.0}) / cellsAlongLongerSide;
        constexpr int marginCells = 3;
        corner_ = corner_ - Vec3{1, 1, 0} * (marginCells * cell_);
        columns_ = static_cast<int>(std::ceil((high.x - corner_.x) / cell_)) + marginCells + 1;
        rows_ = static_cast<int>(std::ceil((high.y - corner_.y) / cell_)) + marginCells + 1;
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                Vec3& node = nodes_.emplace_back(corner_ + Vec3{column * cell_, row * cell_, 0});
                node.z = heightAmong(spans, node);
            }
        }
    }

    /// The lowest corner of the cell that holds a point, so that what stands there does not float.
    double heightUnder(const Vec3& point) const
    {
        const int column = std::clamp(static_cast<int>((point.x - corner_.x) / cell_), 0, columns_ - 2);
        const int row = std::clamp(static_cast<int>((point.y - corner_.y) / cell_), 0, rows_ - 2);
        return std::min({node(row, column).z, node(row + 1, column).z, node(row, column + 1).z,
                         node(row + 1, column + 1).z});
    }

    bool holds(const Vec3& point) const
    {
        return point.x > corner_.x && point.y > corner_.y && point.x < nodes_.back().x &&
               point.y < nodes_.back().y;
    }

    void addTo(Facets& facets) const
    {
        for (int row = 1; row < rows_; ++row) {
            for (int column = 1; column < columns_; ++column)
                facets.addQuad(node(row - 1, column - 1), node(row - 1, column), node(row, column),
                               node(row, column - 1));
        }
    }

private:
    const Vec3& node(int row, int column) const { return nodes_[row * columns_ + column]; }

    /// A mean weighted by nearness, but below any part of the track that a cell at this node could touch.
    double heightAmong(const std::vector<Span>& spans, const Vec3& point) const
    {
        double weights = 0;
        double sum = 0;
        double ceiling = HUGE_VAL;
        for (const Span& span : spans) {
            const double squared = squaredPlanDistance(span.middle(), point);
            const double height = std::min(span.left.z, span.right.z);
            const double weight = 1 / ((squared + cell_ * cell_) * (squared + cell_ * cell_));
            weights += weight;
            sum += weight * height;
            if (squared < 5 * cell_ * cell_ + squaredPlanDistance(span.left, span.right) / 2)
                ceiling = std::min(ceiling, height);
        }
        return std::min(sum / weights, ceiling) - depthBelowTrack;
    }

    Vec3 corner_;
    double cell_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Vec3> nodes_;
};

/// Closes the gap between the barriers' feet and the land.
void addBanks(Facets& facets, const std::vector<Span>& spans, const Land& land)
{
    const auto footOf = [&](const Vec3& top) { return Vec3{top.x, top.y, land.heightUnder(top)}; };
    for (std::size_t i = 0; i < spans.size(); ++i) {
        for (const auto side : {&Span::left, &Span::right}) {
            const Vec3& from = spans[i].*side;
            const Vec3& to = spans[(i + 1) % spans.size()].*side;
            facets.addQuad(from, to, footOf(to), footOf(from));
        }
    }
}

void addCone(Facets& facets, const Vec3& base, double radius, double height)
{
    constexpr int sides = 7;
    const auto rim = [&](int i) {
        return base + Quat::fromYaw(2 * pi * (i % sides) / sides) * Vec3{radius, 0, 0};
    };
    for (int i = 0; i < sides; ++i)
        facets.addTriangle(rim(i), rim(i + 1), base + Vec3{0, 0, height});
}

Mesh treesBeside(const std::vector<Span>& spans, const Land& land)
{
    constexpr double clearance = 9;
    // The same trees in every run, whatever its seed.
    Random random(0, "trees");
    Facets facets;
    for (const Span& span : spans) {
        const bool isLeft = random.uniform() < 0.5;
        const Vec3 edge = isLeft ? span.left : span.right;
        Vec3 place = edge + (edge - span.middle()).normalized() * (clearance + 30 * random.uniform());
        const double size = 2.2 + 1.6 * random.uniform();
        const auto isTooNear = [&](const Span& other) {
            return squaredPlanDistance(other.middle(), place) <
                   std::pow((other.left - other.right).length() / 2 + clearance - 1, 2);
        };
        if (random.uniform() < 0.5 || !land.holds(place) || std::ranges::any_of(spans, isTooNear))
            continue;
        place.z = land.heightUnder(place);
        addCone(facets, place, size, 2.4 * size);
        addCone(facets, place + Vec3{0, 0, 1.2 * size}, 0.72 * size, 2.1 * size);
    }
    return facets.isEmpty() ? nullptr : facets.take();
}

} // namespace

std::vector<Body> landscapeOf(const Track& track)
{
    const std::vector<Span> spans = spansOf(track);
    const Land land(spans);
    Facets ground;
    land.addTo(ground);
    addBanks(ground, spans, land);
    std::vector<Body> bodies{fixture("ground", ground.take(), {166, 196, 138}, terrainLayer)};
    if (Mesh trees = treesBeside(spans, land))
        bodies.push_back(fixture("tree", std::move(trees), {74, 128, 78}, "trees"));
    return bodies;
}

} // namespace simwright::racing
