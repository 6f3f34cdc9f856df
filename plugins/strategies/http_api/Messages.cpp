#include "Messages.h"

#include <QLocale>
#include <QXmlStreamWriter>

namespace simwright::http_api {
namespace {

using namespace cardeck;

/// In the order of Notice::Kind.
const QStringList noticeNames{"registerPass", "waitingAreaInNotification", "waitingAreaOutNotification"};

/// To a millionth, so that 2.4 does not read 2.4000000000000004.
double tidy(double value)
{
    return std::round(value * 1e6) / 1e6;
}

template <class Items, class Describe>
QJsonArray listOf(const Items& items, Describe describe)
{
    QJsonArray list;
    for (const auto& item : items)
        list.append(describe(item));
    return list;
}

QJsonArray pointJson(const Vec3& point)
{
    return toJson(toShipFrame(point));
}

QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

template <class Id, class Item>
QString idOf(const List<Id, Item>& items, const std::optional<Id>& id)
{
    return id ? items[*id].id : QString();
}

template <class Id, class Item>
QJsonArray idsOf(const List<Id, Item>& items, const std::vector<Id>& ids)
{
    return listOf(ids, [&](Id id) { return items[id].id; });
}

QJsonArray classesJson(const ClassSet& classes)
{
    QJsonArray names;
    for (std::size_t i = 0; i < classCount; ++i) {
        if (const auto kind = static_cast<VehicleClass>(i); classes.has(kind))
            names.append(nameOf(kind));
    }
    return names;
}

QJsonObject shipJson(const Ship& ship)
{
    return {{"length_m", ship.length},
            {"beam_m", ship.beam},
            {"displacement_kg", ship.displacementKg},
            {"gm_m", ship.metacentricHeight}};
}

QJsonObject deckJson(const Deck& deck)
{
    return {{"id", deck.id},
            {"name", deck.name},
            {"floor_m", deck.floorZ},
            {"clearance_m", deck.clearance},
            {"outline", listOf(deck.outline, pointJson)}};
}

QJsonObject laneJson(const Site& site, const Lane& lane)
{
    static const QStringList uses{"parking", "through", "ramp"};
    return {{"id", lane.id},
            {"use", uses.at(static_cast<int>(lane.use))},
            {"deck", site.decks[lane.deck].id},
            {"end_deck", site.decks[lane.endDeck].id},
            {"door_deck", textOrNull(idOf(site.decks, lane.doorDeck))},
            {"points", listOf(lane.path.points(), pointJson)},
            {"length_m", tidy(lane.path.length())},
            {"width_m", lane.width},
            {"clearance_m", tidy(lane.clearance)},
            {"classes", classesJson(lane.classes)},
            {"leds", idsOf(site.leds, lane.leds)},
            {"sign", site.signs[lane.sign].id},
            {"via", idsOf(site.lanes, lane.via)},
            {"blocked_by", idsOf(site.lanes, lane.blockedBy)},
            {"exit_via", idsOf(site.lanes, lane.exitVia)},
            {"exit_blocked_by", idsOf(site.lanes, lane.exitBlockedBy)}};
}

QJsonObject sensorJson(const Site& site, const Post& post)
{
    return {{"id", post.id},
            {"deck", site.decks[post.deck].id},
            {"position", pointJson(post.position)},
            {"height_m", tidy(post.height)},
            {"lane", post.over ? QJsonValue(site.lanes[post.over->lane].id) : QJsonValue()},
            {"along_m", post.over ? QJsonValue(tidy(post.over->along)) : QJsonValue()},
            {"leads_to", idsOf(site.lanes, post.leadsTo)}};
}

QJsonObject vehicleJson(const Booking& vehicle, const QString& loadingLane)
{
    return {{"id", vehicle.id},
            {"class", nameOf(vehicle.kind)},
            {"length_m", tidy(vehicle.build.length)},
            {"width_m", tidy(vehicle.build.width)},
            {"height_m", tidy(vehicle.build.height)},
            {"mass_kg", tidy(vehicle.build.massKg)},
            {"check_in_s", tidy(toSeconds(vehicle.checkIn))},
            {"loading_lane", textOrNull(loadingLane)}};
}

QJsonValue codeJson(double range)
{
    return isNotSent(range) ? QJsonValue() : QJsonValue(sixBitCode(range));
}

QJsonValue rangeJson(double range)
{
    return isValue(range) ? QJsonValue(tidy(range)) : QJsonValue();
}

} // namespace

QJsonObject siteJson(const Site& site, const Posts& posts)
{
    const auto overALane = [&](const auto& signal) {
        return QJsonObject{{"id", signal.id},
                           {"lane", site.lanes[signal.lane].id},
                           {"along_m", tidy(signal.along)},
                           {"position", pointJson(signal.position)}};
    };
    const auto doorJson = [&](const Door& door) {
        return QJsonObject{{"id", door.id},
                           {"deck", site.decks[door.deck].id},
                           {"use", door.isEntrance ? "entrance" : "exit"},
                           {"position", pointJson(door.position)},
                           {"width_m", door.width}};
    };
    const auto loadingLaneJson = [](const LoadingLane& lane) {
        return QJsonObject{{"id", lane.id}, {"classes", classesJson(lane.classes)}};
    };
    QJsonArray lanes;
    QJsonArray ramps;
    for (const Lane& lane : site.lanes)
        (lane.use == LaneUse::Ramp ? ramps : lanes).append(laneJson(site, lane));
    return {{"ship", site.ship ? QJsonValue(shipJson(*site.ship)) : QJsonValue()},
            {"loading_end", site.loadingEnd == ShipEnd::Bow ? "bow" : "stern"},
            {"parking_gap_m", site.parkingGap},
            {"decks", listOf(site.decks, deckJson)},
            {"lanes", lanes},
            {"ramps", ramps},
            {"leds", listOf(site.leds, overALane)},
            {"signs", listOf(site.signs, overALane)},
            {"doors", listOf(site.doors, doorJson)},
            {"loading_lanes", listOf(site.loadingLanes, loadingLaneJson)},
            {"sensors", listOf(posts, [&](const Post& post) { return sensorJson(site, post); })}};
}

QJsonObject vehiclesJson(const Site& site, const CheckInList& vehicles)
{
    return {{"vehicles", listOf(vehicles, [&](const Booking& vehicle) {
                 return vehicleJson(vehicle, idOf(site.loadingLanes, vehicle.loadingLane));
             })}};
}

QJsonObject planJson(const Voyage& voyage)
{
    return {{"placements", listOf(voyage.plan, [&](const Placement& placement) {
                 return QJsonObject{{"vehicle", voyage.vehicles[placement.vehicle].id},
                                    {"lane", voyage.site.lanes[placement.lane].id}};
             })}};
}

QJsonObject frameJson(const Frame& frame)
{
    return {{"time_s", toSeconds(frame.time)},
            {"sensors", frame.sensors},
            {"codes", listOf(frame.ranges, codeJson)},
            {"ranges_m", listOf(frame.ranges, rangeJson)}};
}

QJsonObject readingJson(const Frame& frame, qsizetype sensor)
{
    const double range = frame.ranges.at(static_cast<std::size_t>(sensor));
    return {{"time_s", toSeconds(frame.time)},
            {"sensor", frame.sensors[sensor]},
            {"state", isValue(range) ? "value" : (isNoReturn(range) ? "no_return" : "not_sent")},
            {"code", codeJson(range)},
            {"range_m", rangeJson(range)}};
}

QJsonObject noticeJson(const PortNotice& notice)
{
    return {{"type", noticeNames.at(static_cast<int>(notice.kind))},
            {"sequence", notice.sequence},
            {"time_s", tidy(toSeconds(notice.time))},
            {"vehicle", vehicleJson(notice.vehicle, notice.loadingLane)}};
}

QByteArray noticeXml(const PortNotice& notice)
{
    QByteArray text;
    QXmlStreamWriter xml(&text);
    const auto writeNumber = [&](const QString& name, double value) {
        xml.writeAttribute(name, QString::number(tidy(value), 'f', QLocale::FloatingPointShortest));
    };
    xml.writeStartDocument();
    xml.writeStartElement(noticeNames.at(static_cast<int>(notice.kind)));
    xml.writeAttribute("sequence", QString::number(notice.sequence));
    writeNumber("time_s", toSeconds(notice.time));
    xml.writeEmptyElement("vehicle");
    xml.writeAttribute("id", notice.vehicle.id);
    xml.writeAttribute("class", nameOf(notice.vehicle.kind));
    writeNumber("length_m", notice.vehicle.build.length);
    writeNumber("width_m", notice.vehicle.build.width);
    writeNumber("height_m", notice.vehicle.build.height);
    writeNumber("mass_kg", notice.vehicle.build.massKg);
    writeNumber("check_in_s", toSeconds(notice.vehicle.checkIn));
    if (!notice.loadingLane.isEmpty())
        xml.writeAttribute("loading_lane", notice.loadingLane);
    xml.writeEndDocument();
    return text;
}

} // namespace simwright::http_api
