#include "Panel.h"

#include "cardeck/scenery/Scenery.h"
#include "cardeck/site/ObjectTypes.h"
#include "cardeck/site/Ways.h"

namespace simwright::cardeck {
namespace {

using States = std::vector<ControlState>;

Looks shared(States states)
{
    return std::make_shared<const States>(std::move(states));
}

Looks withoutLooks(const Looks& looks)
{
    States states = *looks;
    for (ControlState& state : states)
        state.look.clear();
    return shared(std::move(states));
}

/// A control cannot be moved, so one at the other end of the ship takes its place, and it goes into this
/// state.
Looks withHidden(const Looks& looks)
{
    States states = *looks;
    states.push_back({"Not in use"});
    return shared(std::move(states));
}

constexpr double hiddenSign = 4;
constexpr double hiddenLight = 2;

QJsonObject commandFor(const QString& type, const QString& key, const QString& id)
{
    return {{"type", type}, {key, id}};
}

Pose poseOver(const Lane& lane, double along, const Vec3& position)
{
    return {position, Quat::lookingAlong(lane.path.directionAt(along))};
}

double rampValue(const SignalBoard& board, LaneId ramp)
{
    const double wanted = board.isMeantToBeLowered(ramp) ? 1 : 0;
    return board.wantsToMove(ramp) ? 2 + wanted : wanted;
}

} // namespace

Panel::Panel(WorldContext& context, const Settings& world, const Layout& layout, const SignalBoard& board)
    : context_(context), layout_(layout), board_(board)
{
    addSettings(world);
    addLists();
    const Looks looks = ledLooks();
    for (const LedId id : layout.site.leds.ids()) {
        const Led& led = layout.site.leds[id];
        const Lane& lane = layout.site.lanes[led.lane];
        leds_.add(context.addControl({led.id,
                                      {},
                                      commandFor("set_led", "led", led.id),
                                      "color",
                                      looks,
                                      static_cast<double>(board.color(id)),
                                      poseOver(lane, led.along, led.position),
                                      lane.item,
                                      levelOf(lowerDeckOf(lane))}));
    }
    shown_ = addGantries(false);
    shownRevision_ = board.revision();
}

void Panel::addSettings(const Settings& world)
{
    const QString group = "General";
    if (layout_.site.ship)
        loadingEnd_ = context_.addControl({"Load through",
                                           group,
                                           {{"type", "set_loading"}},
                                           "end",
                                           shared({{"Bow", endNames[0]}, {"Stern", endNames[1]}}),
                                           static_cast<double>(layout_.site.loadingEnd)});
    phase_ = context_.addControl({"Phase",
                                  group,
                                  {{"type", "set_phase"}},
                                  "phase",
                                  shared({{"Loading", phaseNames[0]}, {"Unloading", phaseNames[1]}})});
    noise_ = context_.addControl(
        {"Noise", group, {{"type", "set_noise"}}, "percent", {}, world.number("noise_percent")});
    speed_ = context_.addControl({"Drivers' speed",
                                  group,
                                  {{"type", "set_speed"}},
                                  "speed_mps",
                                  {},
                                  world.group("drivers").number("speed_mps")});
}

void Panel::addLists()
{
    const Site& site = layout_.site;
    const Looks laneStates = shared({{"Closed", false}, {"Open", true}});
    const Looks rampStates = shared({{"Raised", false}, {"Lowered", true}, {"Rising"}, {"Lowering"}});
    for (const LaneId id : site.lanes.ids()) {
        const Lane& lane = site.lanes[id];
        Control control =
            lane.use == LaneUse::Ramp
                ? Control{lane.id, "Ramps", commandFor("set_ramp", "ramp", lane.id), "open", rampStates}
                : Control{lane.id, "Lanes of " + site.decks[lane.deck].name,
                          commandFor("set_lane", "lane", lane.id), "open", laneStates};
        control.value = board_.isOpen(id) ? 1 : 0;
        control.item = lane.item;
        lanes_.add(context_.addControl(std::move(control)));
    }

    const Looks lightStates = withoutLooks(trafficLightLooks());
    States decks;
    for (const Deck& deck : site.decks)
        decks.push_back({deck.name, deck.id});
    const Looks deckStates = shared(std::move(decks));
    for (const LoadingLaneId id : site.loadingLanes.ids()) {
        const LoadingLane& lane = site.loadingLanes[id];
        listed_.lights.add(context_.addControl({lane.id,
                                                "Port lights",
                                                commandFor("set_light", "loading_lane", lane.id),
                                                "green",
                                                lightStates,
                                                board_.light(id).isGreen ? 1.0 : 0.0,
                                                {},
                                                lane.item}));
        lightDecks_.add(context_.addControl({lane.id,
                                             "Port displays",
                                             commandFor("set_display", "loading_lane", lane.id),
                                             "deck",
                                             deckStates,
                                             static_cast<double>(board_.light(id).deck),
                                             {},
                                             lane.item}));
    }

    const Looks signStates = withoutLooks(signLooks());
    for (const SignId id : site.signs.ids()) {
        const Sign& sign = site.signs[id];
        listed_.signs.add(context_.addControl({sign.id,
                                               "Signs",
                                               commandFor("set_sign", "sign", sign.id),
                                               "aspect",
                                               signStates,
                                               static_cast<double>(board_.aspect(id)),
                                               {},
                                               sign.item}));
    }
}

Panel::Gantries Panel::addGantries(bool isHidden)
{
    const Site& site = layout_.site;
    Gantries gantries;
    const Looks signs = withHidden(signLooks());
    for (const SignId id : site.signs.ids()) {
        const Sign& sign = site.signs[id];
        const Lane& lane = site.lanes[sign.lane];
        gantries.signs.add(
            context_.addControl({sign.id,
                                 {},
                                 commandFor("set_sign", "sign", sign.id),
                                 "aspect",
                                 signs,
                                 isHidden ? hiddenSign : static_cast<double>(board_.aspect(id)),
                                 poseOver(lane, sign.along, sign.position),
                                 sign.item,
                                 levelOf(lane.deck)}));
    }
    const Looks lights = withHidden(trafficLightLooks());
    for (const LoadingLaneId id : site.loadingLanes.ids()) {
        constexpr double lightHeight = 5;
        const LoadingLane& lane = site.loadingLanes[id];
        const Path& queue = layout_.port.value().queues[id];
        const auto [point, direction] = bearingAt(queue, queue.length() + 1.5);
        gantries.lights.add(
            context_.addControl({lane.id,
                                 {},
                                 commandFor("set_light", "loading_lane", lane.id),
                                 "green",
                                 lights,
                                 isHidden ? hiddenLight : static_cast<double>(board_.light(id).isGreen),
                                 {point + Vec3{0, 0, lightHeight}, Quat::lookingAlong(direction)},
                                 lane.item,
                                 LevelId::Every}));
    }
    return gantries;
}

void Panel::turnRound()
{
    for (const ControlId sign : shown_.signs)
        context_.setControl(sign, hiddenSign);
    for (const ControlId light : shown_.lights)
        context_.setControl(light, hiddenLight);
    shown_ = addGantries(true);
    context_.setControl(loadingEnd_.value(), static_cast<double>(layout_.site.loadingEnd));
    shownRevision_.reset();
}

void Panel::refresh()
{
    if (std::exchange(shownRevision_, board_.revision()) == board_.revision())
        return;
    for (const LaneId id : lanes_.ids()) {
        const bool isRamp = layout_.site.lanes[id].use == LaneUse::Ramp;
        context_.setControl(lanes_[id],
                            isRamp ? rampValue(board_, id) : static_cast<double>(board_.isOpen(id)));
    }
    for (const LedId id : leds_.ids())
        context_.setControl(leds_[id], static_cast<double>(board_.color(id)));
    for (const Gantries* gantries : {&listed_, &shown_}) {
        for (const SignId id : gantries->signs.ids())
            context_.setControl(gantries->signs[id], static_cast<double>(board_.aspect(id)));
        for (const LoadingLaneId id : gantries->lights.ids())
            context_.setControl(gantries->lights[id], board_.light(id).isGreen ? 1 : 0);
    }
    for (const LoadingLaneId id : lightDecks_.ids())
        context_.setControl(lightDecks_[id], static_cast<double>(board_.light(id).deck));
}

} // namespace simwright::cardeck
