#include "Switchboard.h"

#include "Body.h"

namespace simwright::http_api {
namespace {

using namespace cardeck;
using Index = std::uint32_t;

/// One kind of signal, and the world's command that sets it.
struct Kind {
    QString collection;
    QString command;
    /// The command's key for the signal's id, and for what it is set to.
    QString idKey;
    QString valueKey;
    QStringList optionalKeys;
    std::size_t (*count)(const Site&);
    /// Empty for an entry of the site's list that is of another kind.
    QString (*idAt)(const Site&, Index);
    QJsonObject (*stateAt)(const Site&, const Signals&, Index);
};

template <auto list>
std::size_t sizeOf(const Site& site)
{
    return (site.*list).size();
}

template <auto list>
QString idIn(const Site& site, Index index)
{
    return (site.*list).at(index).id;
}

template <bool isRamp>
QString laneId(const Site& site, Index index)
{
    const Lane& lane = site.lanes.at(index);
    return (lane.use == LaneUse::Ramp) == isRamp ? lane.id : QString();
}

QJsonObject laneState(const Site& /*site*/, const Signals& shown, Index index)
{
    return {{"open", shown.isOpen(LaneId{index})}};
}

QJsonObject ledState(const Site& /*site*/, const Signals& shown, Index index)
{
    return {{"color", ledColorNames.at(static_cast<int>(shown.color(LedId{index})))}};
}

QJsonObject signState(const Site& /*site*/, const Signals& shown, Index index)
{
    return {{"aspect", aspectNames.at(static_cast<int>(shown.aspect(SignId{index})))}};
}

QJsonObject rampState(const Site& /*site*/, const Signals& shown, Index index)
{
    static const QStringList names{"raised", "moving", "lowered"};
    return {{"open", shown.isOpen(LaneId{index})},
            {"state", names.at(static_cast<int>(shown.rampState(LaneId{index})))}};
}

QJsonObject lightState(const Site& site, const Signals& shown, Index index)
{
    const Light light = shown.light(LoadingLaneId{index});
    return {{"green", light.isGreen}, {"deck", site.decks[light.deck].id}};
}

const std::vector<Kind> kinds{
    {"lanes", "set_lane", "lane", "open", {}, sizeOf<&Site::lanes>, laneId<false>, laneState},
    {"leds", "set_led", "led", "color", {}, sizeOf<&Site::leds>, idIn<&Site::leds>, ledState},
    {"signs", "set_sign", "sign", "aspect", {}, sizeOf<&Site::signs>, idIn<&Site::signs>, signState},
    {"ramps", "set_ramp", "ramp", "open", {}, sizeOf<&Site::lanes>, laneId<true>, rampState},
    {"lights",
     "set_light",
     "loading_lane",
     "green",
     {"deck"},
     sizeOf<&Site::loadingLanes>,
     idIn<&Site::loadingLanes>,
     lightState}};

const Kind& kindOf(const QString& collection)
{
    return *std::ranges::find(kinds, collection, &Kind::collection);
}

Index indexOf(const Kind& kind, const Site& site, const QString& id, Status otherwise,
              const QString& place = {})
{
    for (Index index = 0; index < kind.count(site) && !id.isEmpty(); ++index) {
        if (kind.idAt(site, index) == id)
            return index;
    }
    refuse(otherwise, QStringLiteral("there is no %1 '%2'").arg(QString(kind.idKey).replace('_', ' '), id),
           place);
}

/// The host calls every command "command", where the client needs the path in its own request.
[[noreturn]] void passOn(const InputError& error, Status status, const QString& place)
{
    refuse(status, error.problem().cause, joinPath(place, error.problem().place.section('.', 1)));
}

} // namespace

QStringList Switchboard::collections()
{
    QStringList names;
    for (const Kind& kind : kinds)
        names.append(kind.collection);
    return names;
}

QJsonObject Switchboard::allStates() const
{
    const Site& site = observation_.voyage->site;
    QJsonObject all;
    for (const Kind& kind : kinds) {
        QJsonObject states;
        for (Index index = 0; index < kind.count(site); ++index) {
            if (const QString id = kind.idAt(site, index); !id.isEmpty())
                states[id] = kind.stateAt(site, *observation_.signalling, index);
        }
        all[kind.collection] = states;
    }
    return all;
}

QJsonObject Switchboard::state(const QString& collection, const QString& id) const
{
    const Kind& kind = kindOf(collection);
    const Site& site = observation_.voyage->site;
    return kind.stateAt(site, *observation_.signalling, indexOf(kind, site, id, Status::NotFound));
}

void Switchboard::set(const QString& collection, const QString& id, QJsonObject body)
{
    const Kind& kind = kindOf(collection);
    indexOf(kind, observation_.voyage->site, id, Status::NotFound);
    requireKeys(body, {kind.valueKey}, kind.optionalKeys);
    body["type"] = kind.command;
    body[kind.idKey] = id;
    check(body, {});
    apply(body, {});
}

void Switchboard::setPhase(QJsonObject body)
{
    requireKeys(body, {"phase"});
    body["type"] = "set_phase";
    check(body, {});
    apply(body, {});
}

void Switchboard::carryOut(const QJsonArray& commands)
{
    const auto placeOf = [](qsizetype index) { return QStringLiteral("commands.%1").arg(index); };
    qsizetype applied = 0;
    try {
        for (qsizetype i = 0; i < commands.size(); ++i) {
            if (!commands[i].isObject())
                refuse(Status::BadRequest, "a command is an object with a type", placeOf(i));
            check(commands[i].toObject(), placeOf(i));
        }
        for (; applied < commands.size(); ++applied)
            apply(commands[applied].toObject(), placeOf(applied));
    } catch (Refused& refused) {
        refused.response.json["applied"] = applied;
        throw;
    }
}

void Switchboard::check(const QJsonObject& command, const QString& place) const
{
    if (command.contains("at_s"))
        refuse(Status::BadRequest, "a command acts at once, so it takes no time", joinPath(place, "at_s"));
    QJsonObject defaults;
    try {
        defaults = host_.checked(command);
    } catch (const InputError& error) {
        passOn(error, Status::BadRequest, place);
    }
    // A key that the client forgot must not pass for its default. An empty one asks for nothing.
    QStringList required;
    QStringList optional;
    defaults.remove("at_s");
    for (const QString& key : defaults.keys())
        (defaults.value(key) == "" ? optional : required).append(key);
    const auto kind = std::ranges::find(kinds, command["type"].toString(), &Kind::command);
    if (kind != kinds.end())
        required.append(kind->idKey);
    requireKeys(command, required, optional, place);
    if (kind == kinds.end())
        return;
    const Site& site = observation_.voyage->site;
    indexOf(*kind, site, command[kind->idKey].toString(), Status::BadRequest, joinPath(place, kind->idKey));
    if (const QJsonValue deck = command["deck"]; deck.isString() && !findNamed(site.decks, deck.toString()))
        refuse(Status::BadRequest, QStringLiteral("there is no deck '%1'").arg(deck.toString()),
               joinPath(place, "deck"));
}

void Switchboard::apply(const QJsonObject& command, const QString& place)
{
    try {
        host_.command(command);
    } catch (const InputError& error) {
        passOn(error, Status::Conflict, place);
    }
    // The world tells of it only in the next cycle.
    if (command["type"] == "set_phase")
        observation_.phase = static_cast<Phase>(phaseNames.indexOf(command.value("phase").toString()));
}

} // namespace simwright::http_api
