#include "Shore.h"

#include "Palette.h"

namespace simwright::cardeck {
namespace {

const QString portItem = QStringLiteral("world.port");

/// Enough to keep surfaces apart in the depth buffer, with the whole port in view.
constexpr double lift = 0.04;

constexpr double roadHalfWidth = Port::laneWidth / 2 + 0.5;

/// How far the sea and the land reach.
constexpr double horizon = 5000;

/// A rectangle in plan that grows to hold points.
struct Extent {
    Vec3 low;
    Vec3 high;

    void add(const Vec3& point, double margin)
    {
        low = {std::min(low.x, point.x - margin), std::min(low.y, point.y - margin), 0};
        high = {std::max(high.x, point.x + margin), std::max(high.y, point.y + margin), 0};
    }
};

/// At the stern and at the bow, each large enough for the roads at its end.
std::array<Extent, 2> quaysOf(const Port& port, const HullForm& hull)
{
    constexpr double gap = 5;
    constexpr double margin = 8;
    const double stern = -gap;
    const double bow = hull.stemX(port.quayZ) + gap;
    const double from = hull.centreY() - hull.halfBeam() - margin;
    const double to = hull.centreY() + hull.halfBeam() + margin;
    std::array<Extent, 2> quays{
        {{{stern - margin, from, 0}, {stern, to, 0}}, {{bow, from, 0}, {bow + margin, to, 0}}}};
    std::vector<Path> paths = port.roads;
    paths.insert(paths.end(), port.queues.begin(), port.queues.end());
    for (const Path& path : paths) {
        for (const Vec3& point : path.points())
            quays.at(point.x > bow / 2 ? 1 : 0).add(point, margin);
    }
    quays[0].high.x = stern;
    quays[1].low.x = bow;
    return quays;
}

/// Parapets and piers, wherever a road is above the quay.
void addViaduct(MeshBuilder& builder, const Path& road, const Port& port, const HullForm& hull)
{
    const Outline& points = road.points();
    for (const double side : {-roadHalfWidth, roadHalfWidth}) {
        const Outline edge = beside(road, side);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Outline piece{edge[i - 1], edge[i]};
            if (std::max(points[i - 1].z, points[i].z) > port.quayZ + 0.2)
                builder.addBand(moved(piece, up(-0.5)), moved(piece, up(0.6)));
        }
    }
    constexpr double span = 16;
    for (int i = 1; i * span < road.length(); ++i) {
        const Vec3 point = road.pointAt(i * span);
        if (point.z < port.quayZ + 1.5 || (point.x > 0 && point.x < hull.stemX(point.z)))
            continue;
        for (const double side : {-roadHalfWidth, roadHalfWidth}) {
            const Vec3 head = point + up(1).cross(road.directionAt(i * span)) * (1.15 * side);
            const auto passesUnder = [&](const Path& other) {
                const Path::Place place = other.placeOf(head);
                return std::abs(place.left) < roadHalfWidth + 0.4 &&
                       other.pointAt(place.along).z < head.z - 1;
            };
            if (std::ranges::none_of(port.roads, passesUnder))
                builder.addBox({head.x - 0.35, head.y - 0.35, 0}, head + Vec3{0.35, 0.35, 0});
        }
    }
}

QString captionOf(const LoadingLane& lane)
{
    QStringList names;
    for (std::size_t i = 0; i < classCount; ++i) {
        if (const auto kind = static_cast<VehicleClass>(i); lane.classes.has(kind))
            names.append(nameOf(kind));
    }
    return names.size() == classCount ? lane.id : lane.id + ": " + names.join(", ");
}

void addPort(Shapes& shapes, const Layout& layout, const HullForm& hull)
{
    const Port& port = *layout.port;
    MeshBuilder builder;
    const auto take = [&](Color color, const QString& item) {
        if (!builder.isEmpty())
            shapes.push_back({builder.take(), {}, color, item, layers::port, LevelId::Every});
    };
    for (const Extent& quay : quaysOf(port, hull))
        builder.addBox(quay.low + up(std::min(0.0, port.quayZ) - 0.3), quay.high + up(port.quayZ - lift));
    take(colors::quay, portItem);

    const auto [stern, bow] = quaysOf(port, hull);
    for (const auto& [shore, inland] : {std::pair{stern.low.x, -horizon}, {bow.high.x, horizon}}) {
        builder.addBox({shore, -horizon, std::min(0.0, port.quayZ) - 0.3},
                       {shore + inland, horizon, port.quayZ - lift});
        take(colors::land, {});
    }

    // Apart, since a plan outlines whatever is not flat, and the merging lanes overlap.
    for (const std::vector<Path>& roads : {std::vector<Path>(port.merges), std::vector<Path>(port.roads)}) {
        for (const Path& road : roads)
            builder.addStrip(road, -roadHalfWidth, roadHalfWidth, lift);
        take(colors::road, portItem);
    }
    for (const Path& road : port.roads)
        addViaduct(builder, road, port, hull);
    take(colors::concrete, portItem);

    for (const LoadingLaneId id : port.queues.ids()) {
        const Path& queue = port.queues[id];
        const LoadingLane& lane = layout.site.loadingLanes[id];
        builder.addStrip(queue, 0.15 - Port::laneWidth / 2, Port::laneWidth / 2 - 0.15, lift);
        take(colors::road, lane.item);
        shapes.push_back({Label{captionOf(lane)},
                          {queue.points().front(), {}},
                          colors::caption,
                          lane.item,
                          layers::names,
                          LevelId::Every});
    }
}

} // namespace

Shapes shoreOf(const Layout& layout, const HullForm& hull)
{
    Shapes shapes;
    if (layout.port)
        addPort(shapes, layout, hull);
    MeshBuilder water;
    water.addPolygon(cornersOf({{hull.shoulderX() / 2, hull.centreY(), 0}, {1, 0, 0}, horizon, horizon}));
    shapes.push_back({water.take(), {}, colors::sea, {}, layers::sea, LevelId::Every});
    return shapes;
}

} // namespace simwright::cardeck
