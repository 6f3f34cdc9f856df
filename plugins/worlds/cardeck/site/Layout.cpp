#include "Layout.h"

#include "Names.h"
#include "ObjectTypes.h"
#include "PortPlan.h"
#include "Reach.h"
#include "Ways.h"

namespace simwright::cardeck {
namespace {

/// Signals hang this far above the highest vehicle, as the sensors do.
constexpr double aboveClearance = 0.1;
/// To the right, as the lane is drawn.
constexpr double ledBesideCentre = -0.45;

std::vector<Vec3> onFloor(std::vector<Vec3> points, double floorZ)
{
    for (Vec3& point : points)
        point.z = floorZ;
    return points;
}

Path pathOf(const Settings& object, double floorZ)
{
    Path path(onFloor(object.points("points"), floorZ));
    if (path.length() < 0.01)
        throw InputError(object.problem("points", "it needs two points that lie apart"));
    return path;
}

class LayoutReader {
public:
    LayoutReader(const Settings& world, ShipEnd loadingEnd) : world_(world)
    {
        site_.loadingEnd = loadingEnd;
        for (Settings& object : world.list("objects"))
            objects_[object.text("type")].push_back(std::move(object));
    }

    Layout read()
    {
        readSettings();
        readDecks();
        each("zone", &LayoutReader::addZone);
        each("wall", &LayoutReader::addWall);
        each("pillar", &LayoutReader::addPillars);
        each("door", &LayoutReader::addDoor);
        each("lane", &LayoutReader::addLane);
        each("ramp", &LayoutReader::addRamp);
        each("sign", &LayoutReader::addSign);
        traceRoutes(layout_);
        if (site_.ship && world_.group("port").flag("enabled")) {
            each("loading_lane", &LayoutReader::addLoadingLane);
            layout_.port = planPort(site_, *site_.ship, Port::shortestQueue);
        }
        return std::move(layout_);
    }

private:
    void each(const QString& type, void (LayoutReader::*add)(const Settings&))
    {
        for (const Settings& object : objects_[type])
            (this->*add)(object);
    }

    void readSettings()
    {
        if (const Settings ship = world_.group("ship"); ship.flag("enabled"))
            site_.ship = Ship{ship.number("length_m"), ship.number("beam_m"),
                              ship.number("displacement_t") * 1000, ship.number("gm_m")};
        const Settings drivers = world_.group("drivers");
        site_.parkingGap = drivers.number("parking_gap_m");
        layout_.view = {drivers.number("view_length_m"), drivers.number("view_width_m")};
    }

    void readDecks()
    {
        for (const Settings& object : objects_["deck"]) {
            const QString id = object.text("id");
            const double floorZ = object.number("floor_m");
            const std::vector<Vec3> outline = onFloor(object.points("outline"), floorZ);
            if (outline.size() < 3)
                throw InputError(object.problem("outline", "it needs at least three corners"));
            if (id == "default" || id == "world")
                throw InputError(object.problem("id", "that is the name of another mount"));
            site_.decks.add({id, object.text("name").isEmpty() ? id : object.text("name"), floorZ,
                             object.number("clearance_m"), outline, object.path()});
        }
        std::ranges::stable_sort(site_.decks, {}, &Deck::floorZ);
    }

    Vec3 positionOf(const Settings& object, DeckId deck) const
    {
        return Path::flat(object.vector("position")) + Vec3{0, 0, site_.decks[deck].floorZ};
    }

    void addZone(const Settings& object)
    {
        const DeckId deck = deckOf(object, site_);
        const Vec3 size = object.vector("size");
        layout_.zones.push_back({deck,
                                 {positionOf(object, deck), {1, 0, 0}, size.x / 2, size.y / 2},
                                 object.number("clearance_m"),
                                 object.path()});
    }

    void addWall(const Settings& object)
    {
        const DeckId deck = deckOf(object, site_);
        const Path path = pathOf(object, site_.decks[deck].floorZ);
        for (std::size_t i = 0; i + 1 < path.points().size(); ++i)
            layout_.obstacles.push_back(
                {Obstacle::Kind::Wall, deck,
                 Footprint::between(path.points()[i], path.points()[i + 1], object.number("thickness_m")),
                 object.path()});
    }

    void addPillars(const Settings& object)
    {
        const DeckId deck = deckOf(object, site_);
        const double half = object.number("size_m") / 2;
        const Vec3 first = positionOf(object, deck);
        const Vec3 step = object.vector("step");
        for (qint64 i = 0; i < object.integer("count"); ++i)
            layout_.obstacles.push_back({Obstacle::Kind::Pillar,
                                         deck,
                                         {first + step * static_cast<double>(i), {1, 0, 0}, half, half},
                                         object.path()});
    }

    void addDoor(const Settings& object)
    {
        const DeckId deck = deckOf(object, site_);
        const double heading = radians(object.number("heading_deg"));
        Door door{object.text("id"),
                  deck,
                  positionOf(object, deck),
                  {std::cos(heading), std::sin(heading), 0},
                  object.number("width_m"),
                  object.text("use") == "entrance",
                  object.path()};
        if (site_.ship) {
            const bool isFromBow = site_.loadingEnd == ShipEnd::Bow;
            door.direction = {isFromBow ? -1.0 : 1.0, 0, 0};
            door.isEntrance = (door.position.x > site_.ship->length / 2) == isFromBow;
        }
        site_.doors.add(std::move(door));
    }

    bool isDrivenBackwards(const Path& drawn) const
    {
        const double towardsBow = drawn.points().back().x - drawn.points().front().x;
        return site_.ship && (site_.loadingEnd == ShipEnd::Bow ? towardsBow > 0 : towardsBow < 0);
    }

    Vec3 overhead(const Lane& lane, const Vec3& floor) const
    {
        if (lane.use != LaneUse::Ramp)
            return floor + Vec3{0, 0, clearanceAt(layout_, lane.deck, floor) + aboveClearance};
        // Clear of the ramp, also when it is raised.
        const double upperFloor = site_.decks[std::max(lane.deck, lane.endDeck)].floorZ;
        return {floor.x, floor.y, upperFloor + lane.clearance + aboveClearance};
    }

    /// `lane` is as drawn. It gets its LEDs and its sign, and is turned into the direction of travel.
    void add(Lane lane, bool isOpen, double firstLed, double ledSpacing)
    {
        const LaneId id = site_.lanes.nextId();
        const bool isBackwards = isDrivenBackwards(lane.path);
        const double length = lane.path.length();
        for (int i = 0; firstLed + i * ledSpacing <= length + 1e-6; ++i) {
            const double along = firstLed + i * ledSpacing;
            const auto [floor, direction] = bearingAt(lane.path, along);
            lane.leds.push_back(site_.leds.add(
                {lane.id + '_' + QString::number(i + 1), id, isBackwards ? length - along : along,
                 overhead(lane, floor) + Vec3{0, 0, 1}.cross(direction) * ledBesideCentre}));
            layout_.first.leds.add(isOpen ? LedColor::Green : LedColor::Red);
        }
        if (isBackwards) {
            lane.path = lane.path.reversed();
            std::ranges::reverse(lane.leds);
            std::swap(lane.deck, lane.endDeck);
        }
        constexpr double signBeforeStart = 2.6;
        lane.sign =
            site_.signs.add({lane.id, id, 0, overhead(lane, lane.path.pointAt(-signBeforeStart)), lane.item});
        layout_.first.signs.add(isOpen ? Aspect::Down : Aspect::Cross);
        layout_.first.open.add(isOpen);
        layout_.rampTravel.add({});
        site_.lanes.add(std::move(lane));
    }

    void addLane(const Settings& object)
    {
        const DeckId deck = deckOf(object, site_);
        const Path path = pathOf(object, site_.decks[deck].floorZ);
        const std::size_t firstLed = site_.leds.size();
        add({.id = object.text("id"),
             .use = object.text("use") == "parking" ? LaneUse::Parking : LaneUse::Through,
             .deck = deck,
             .endDeck = deck,
             .path = path,
             .width = object.number("width_m"),
             .clearance = clearanceAlong(layout_, deck, path),
             .classes = classesOf(object),
             .item = object.path()},
            object.flag("open"), object.number("first_led_m"), object.number("led_spacing_m"));

        for (const QString& word : wordsOf(object, "red_leds")) {
            const std::size_t number = word.toUInt();
            if (number == 0)
                throw InputError(
                    object.problem("red_leds", QStringLiteral("'%1' is not the number of an LED").arg(word)));
            // A number past the end is kept for when the lane is made longer again.
            if (firstLed + number <= site_.leds.size())
                layout_.first.leds.at(firstLed + number - 1) = LedColor::Red;
        }
    }

    void addRamp(const Settings& object)
    {
        const DeckId from = deckOf(object, site_);
        const DeckId to = namedBy(object, "to_deck", site_.decks, "deck");
        if (from == to)
            throw InputError(object.problem("to_deck", "a ramp must lead to another deck"));
        std::vector<Vec3> ends = pathOf(object, site_.decks[from].floorZ).points();
        if (ends.size() != 2)
            throw InputError(object.problem("points", "a ramp is straight, and has two points"));
        ends.back().z = site_.decks[to].floorZ;
        constexpr double ledSpacing = 3.2;
        const Path path(ends);
        add({.id = object.text("id"),
             .use = LaneUse::Ramp,
             .deck = from,
             .endDeck = to,
             .path = path,
             .width = object.number("width_m"),
             .clearance = std::min(site_.decks[from].clearance, site_.decks[to].clearance),
             .classes = ClassSet::all(),
             .item = object.path()},
            object.flag("open"), std::fmod(path.length(), ledSpacing) / 2, ledSpacing);
        layout_.rampTravel.back() = fromSeconds(object.number("travel_s"));
    }

    void addSign(const Settings& object)
    {
        const LaneId id = namedBy(object, "lane", site_.lanes, "lane");
        const Lane& lane = site_.lanes[id];
        const double along =
            std::clamp(lane.path.placeOf(object.vector("position")).along, 0.0, lane.path.length());
        site_.signs.add(
            {object.text("id"), id, along, overhead(lane, lane.path.pointAt(along)), object.path()});
        layout_.first.signs.add(chosen<Aspect>(object, "aspect", aspectNames));
    }

    void addLoadingLane(const Settings& object)
    {
        site_.loadingLanes.add({object.text("id"), classesOf(object), object.path()});
        layout_.first.lights.add({object.flag("green"), deckOf(object, site_)});
    }

    const Settings& world_;
    QHash<QString, std::vector<Settings>> objects_;
    Layout layout_;
    Site& site_ = layout_.site;
};

} // namespace

Layout readLayout(const Settings& world, ShipEnd loadingEnd)
{
    return LayoutReader(world, loadingEnd).read();
}

std::vector<Settings> objectsOf(const Settings& world, const QString& type)
{
    std::vector<Settings> objects = world.list("objects");
    std::erase_if(objects, [&](const Settings& object) { return object.text("type") != type; });
    return objects;
}

} // namespace simwright::cardeck
