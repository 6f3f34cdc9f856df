#include "Palette.h"
#include "Scenery.h"
#include "Shore.h"

namespace simwright::cardeck {
namespace {

// Above the floor, by enough to keep them apart in the depth buffer.
constexpr double laneLift = 0.02;
constexpr double paintLift = 0.04;

constexpr double lineWidth = 0.2;

void addArrow(MeshBuilder& paint, const Vec3& centre, const Vec3& ahead, double length)
{
    Outline arrow{{0.5, 0, 0},      {0.1, 0.2, 0},   {0.1, 0.06, 0}, {-0.5, 0.06, 0},
                  {-0.5, -0.06, 0}, {0.1, -0.06, 0}, {0.1, -0.2, 0}};
    for (Vec3& point : arrow)
        point = centre + (ahead * point.x + up(1).cross(ahead) * point.y) * length + up(paintLift);
    paint.addPolygon(arrow);
}

Color colorOf(const Lane& lane)
{
    if (lane.use != LaneUse::Parking)
        return colors::throughLane;
    return lane.clearance < typicalBuild(VehicleClass::LongHigh).height ? colors::carLane
                                                                        : colors::parkingLane;
}

class DeckMarkings {
public:
    DeckMarkings(Shapes& shapes, const Layout& layout, DeckId id)
        : shapes_(shapes), layout_(layout), id_(id), deck_(layout.site.decks[id])
    {
    }

    void add()
    {
        for (const Lane& lane : layout_.site.lanes) {
            if (lane.deck == id_ && lane.use != LaneUse::Ramp)
                addLane(lane);
        }
        for (const Door& door : layout_.site.doors) {
            if (door.deck == id_)
                addDoor(door);
        }
        for (const Zone& zone : layout_.zones) {
            if (zone.deck == id_)
                addZone(zone);
        }
    }

private:
    void take(Color color, const QString& item)
    {
        shapes_.push_back({builder_.take(), {}, color, item, layers::lanes, levelOf(id_)});
    }

    void addCaption(const QString& text, const Vec3& position, const QString& item)
    {
        shapes_.push_back({Label{text}, {position, {}}, colors::caption, item, layers::names, levelOf(id_)});
    }

    void addLane(const Lane& lane)
    {
        const double edge = lane.width / 2;
        builder_.addStrip(lane.path, -edge, edge, laneLift);
        take(colorOf(lane), lane.item);

        builder_.addStrip(lane.path, -edge, lineWidth / 2 - edge, paintLift);
        builder_.addStrip(lane.path, edge - lineWidth / 2, edge, paintLift);
        constexpr double arrowSpacing = 32;
        const int arrows = std::clamp(static_cast<int>(lane.path.length() / arrowSpacing), 1, 100);
        for (int i = 0; i < arrows; ++i) {
            const double along = lane.path.length() * (i + 0.5) / arrows;
            addArrow(builder_, lane.path.pointAt(along), lane.path.directionAt(along),
                     std::min(1.3 * lane.width, lane.path.length()));
        }
        take(colors::paint, lane.item);
        // Captions run to the right of their point, so at this end they cover neither the lane nor its sign.
        constexpr double clearOfSign = 3.6;
        const bool endsAtRight = lane.path.points().back().x > lane.path.points().front().x;
        addCaption(lane.id, lane.path.pointAt(endsAtRight ? lane.path.length() + 0.3 : -clearOfSign),
                   lane.item);
    }

    /// A threshold, with an arrow the way that vehicles pass.
    void addDoor(const Door& door)
    {
        const Vec3 sill{door.position.x, door.position.y, deck_.floorZ};
        builder_.addPolygon(moved(cornersOf({sill, door.direction, 0.5, door.width / 2}), up(2 * paintLift)));
        addArrow(builder_, sill + door.direction * (door.isEntrance ? 3.5 : -3.5), door.direction, 4.5);
        take(colors::warning, door.item);
    }

    /// A dashed border on the floor.
    void addZone(const Zone& zone)
    {
        constexpr double dash = 1.2;
        Footprint plan = zone.footprint;
        plan.centre.z = deck_.floorZ;
        const Outline corners = cornersOf(plan);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 side = corners[(i + 1) % corners.size()] - corners[i];
            const int dashes = std::clamp(static_cast<int>(side.length() / (2 * dash)), 1, 200);
            for (int n = 0; n < dashes; ++n) {
                const Path stroke(
                    {corners[i] + side * ((n + 0.2) / dashes), corners[i] + side * ((n + 0.8) / dashes)});
                builder_.addStrip(stroke, 0, 0.25, paintLift + laneLift);
            }
        }
        take(colors::warning, zone.item);
        addCaption(QStringLiteral("%1 m").arg(zone.clearance), corners.front(), zone.item);
    }

    Shapes& shapes_;
    const Layout& layout_;
    DeckId id_;
    const Deck& deck_;
    MeshBuilder builder_;
};

} // namespace

Shapes markingsOf(const Layout& layout)
{
    Shapes shapes;
    if (layout.site.ship) {
        const HullForm hull(layout.site);
        for (const Shapes& part : {superstructureOf(hull), underbodyOf(layout.site), shoreOf(layout, hull)})
            shapes.insert(shapes.end(), part.begin(), part.end());
    }
    for (const DeckId deck : layout.site.decks.ids())
        DeckMarkings(shapes, layout, deck).add();
    return shapes;
}

} // namespace simwright::cardeck
