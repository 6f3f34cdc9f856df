#include "CardeckWorld.h"

#include "cardeck/scenery/Scenery.h"
#include "cardeck/site/CheckIn.h"
#include "cardeck/site/Doubts.h"
#include "cardeck/site/Names.h"
#include "cardeck/site/ObjectTypes.h"
#include "cardeck/site/PortPlan.h"

namespace simwright::cardeck {
namespace {

/// The detectors get this long to catch up before the next phase, or the end of the run.
constexpr Time settlingTime = std::chrono::seconds(15);

} // namespace

CardeckWorld::CardeckWorld(const Settings& settings, WorldContext& context)
    : settings_(settings),
      context_(context),
      layout_(readLayout(settings, chosen<ShipEnd>(settings, "loading", endNames))),
      wiring_(context, settings, layout_.site),
      board_(layout_),
      traffic_(settings, layout_, board_),
      figures_(context, layout_.site, traffic_, board_),
      panel_(context, settings, layout_, board_),
      ledger_(context, layout_.site, traffic_),
      watch_(settings, layout_.site, context),
      bridge_(context, layout_.site, traffic_.vehicles(), watch_),
      speed_(settings.group("drivers").number("speed_mps")),
      airTemperatureC_(settings.number("air_temperature_c"))
{
    for (Body& body : structureOf(layout_))
        context.addBody(std::move(body));
    std::vector<Journey> journeys = readJourneys(settings, layout_.site, context);
    for (const Problem& doubt : doubtsAbout(layout_, journeys, settings))
        context.services().warn(doubt);
    traffic_.add(std::move(journeys));
    fitQueues();
    admit({});
}

void CardeckWorld::fitQueues()
{
    const Site& site = layout_.site;
    if (!layout_.port || !site.ship)
        return;
    constexpr double longestDrawn = 400;
    List<LoadingLaneId, double> lengths(site.loadingLanes.size());
    double longest = Port::shortestQueue;
    for (const Booking& vehicle : traffic_.vehicles()) {
        if (vehicle.loadingLane)
            longest =
                std::max(longest, lengths[*vehicle.loadingLane] += vehicle.build.length + site.parkingGap);
    }
    layout_.port = planPort(site, *site.ship, std::min(longest, longestDrawn));
}

void CardeckWorld::start(bool willStep)
{
    hasStarted_ = true;
    wiring_.breakSensors(settings_.number("failed_sensor_percent"));
    watch_.start();
    // A run of no length only lists its metrics, for which no detector needs to go over a whole log.
    if (willStep)
        traffic_.add(watch_.loggedTraffic());
    plan();
}

void CardeckWorld::plan()
{
    bridge_.start();
    ledger_.setPlan(bridge_.hasPlanner() ? &bridge_.plan() : nullptr);
}

void CardeckWorld::keep(const News& news, Time now)
{
    ledger_.note(news, now);
    changed_.insert(changed_.end(), news.changed.begin(), news.changed.end());
    notices_.insert(notices_.end(), news.notices.begin(), news.notices.end());
}

void CardeckWorld::admit(Time now)
{
    traffic_.admit(now);
    const News news = traffic_.takeNews();
    figures_.addNew(news.changed);
    keep(news, now);
}

void CardeckWorld::runCycle(Time now)
{
    std::ranges::sort(changed_);
    changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
    watch_.update(now, traffic_.phase(), truth());
    followProgress(now);
    bridge_.control({now, traffic_.phase(), notices_, watch_.ranges(), watch_.picture(), ledger_.heelDeg()},
                    board_);
    ledger_.publish(now);
    changed_.clear();
    notices_.clear();
}

void CardeckWorld::followProgress(Time now)
{
    const bool isLoading = traffic_.phase() == Phase::Loading;
    if (!ledger_.hasBegun() || !(isLoading ? ledger_.isLoaded() : ledger_.isEmpty())) {
        doneSince_.reset();
        return;
    }
    if (!doneSince_) {
        doneSince_ = now;
        context_.event(now, "progress", "world", isLoading ? "Loading is complete" : "Unloading is complete");
    }
    if (now - *doneSince_ != settlingTime)
        return;
    if (isLoading && settings_.flag("unload"))
        setPhase(Phase::Unloading);
    else if (settings_.flag("end_when_done"))
        context_.end();
}

Time CardeckWorld::step(Time now, Time limit)
{
    if (!hasStarted_)
        start(true);
    if (now % cycle == Time{})
        runCycle(now);
    const Time length = std::min(limit, cycle - now % cycle);
    admit(now);
    traffic_.step(now, length);
    const News news = traffic_.takeNews();
    figures_.follow(news.changed, now, length);
    keep(news, now + length);
    panel_.refresh();
    return length;
}

void CardeckWorld::setPhase(Phase phase)
{
    if (phase == traffic_.phase())
        return;
    traffic_.setPhase(phase);
    board_.closeAll();
    panel_.showPhase(phase);
    doneSince_.reset();
}

void CardeckWorld::turnRound(const Settings& arguments)
{
    const auto end = chosen<ShipEnd>(arguments, "end", endNames);
    if (!layout_.site.ship)
        throw InputError(arguments.problem("end", "there is no ship to turn round"));
    if (end == layout_.site.loadingEnd)
        return;
    if (!ledger_.isEmpty())
        throw InputError(
            arguments.problem("end", "the ship cannot turn round with vehicles on board or under way"));
    layout_ = readLayout(settings_, end);
    fitQueues();
    traffic_.requeue();
    const News news = traffic_.takeNews();
    figures_.replace(news.changed);
    keep(news, context_.now());
    panel_.turnRound();
    context_.redraw();
    if (hasStarted_) {
        watch_.start();
        plan();
    }
}

void CardeckWorld::setSignal(const QString& type, const Settings& arguments)
{
    const Site& site = layout_.site;
    if (type == "set_lane") {
        board_.setLane(namedBy(arguments, "lane", site.lanes, "lane"), arguments.flag("open"));
    } else if (type == "set_led") {
        board_.setLed(namedBy(arguments, "led", site.leds, "LED"),
                      chosen<LedColor>(arguments, "color", ledColorNames));
    } else if (type == "set_sign") {
        board_.setSign(namedBy(arguments, "sign", site.signs, "sign"),
                       chosen<Aspect>(arguments, "aspect", aspectNames));
    } else if (type == "set_ramp") {
        const LaneId ramp = namedBy(arguments, "ramp", site.lanes, "ramp");
        if (site.lanes[ramp].use != LaneUse::Ramp)
            throw InputError(
                arguments.problem("ramp", '\'' + site.lanes[ramp].id + "' is a lane, not a ramp"));
        board_.setRamp(ramp, arguments.flag("open"));
    } else {
        const LoadingLaneId lane = namedBy(arguments, "loading_lane", site.loadingLanes, "loading lane");
        Light light = board_.light(lane);
        if (type == "set_light")
            light.isGreen = arguments.flag("green");
        if (type == "set_display" || !arguments.text("deck").isEmpty())
            light.deck = deckOf(arguments, site);
        board_.setLight(lane, light);
    }
}

void CardeckWorld::command(const QString& type, const Settings& arguments)
{
    if (type == "set_loading") {
        turnRound(arguments);
    } else if (type == "set_phase") {
        setPhase(chosen<Phase>(arguments, "phase", phaseNames));
    } else if (type == "set_noise") {
        wiring_.setNoise(arguments.number("percent"));
        panel_.showNoise(arguments.number("percent"));
    } else if (type == "set_speed") {
        const double speed = arguments.number("speed_mps");
        traffic_.scaleSpeeds(speed / std::exchange(speed_, speed));
        panel_.showSpeed(speed);
    } else {
        setSignal(type, arguments);
    }
    panel_.refresh();
}

Shapes CardeckWorld::draw() const
{
    return markingsOf(layout_);
}

std::optional<double> CardeckWorld::quantity(const QString& /*mount*/, const QString& name,
                                             Time /*time*/) const
{
    return name == QLatin1String("air_temperature_c") ? std::optional(airTemperatureC_) : std::nullopt;
}

void CardeckWorld::finish()
{
    if (!hasStarted_)
        start(false);
    watch_.finish(truth());
    bridge_.finish();
    ledger_.finish();
    const bool isComplete = ledger_.isLoaded() || traffic_.phase() == Phase::Unloading;
    context_.setMetric("loading_complete", isComplete ? 1 : 0);
    if (!isComplete)
        context_.event(context_.now(), "progress", "world", "The run ended before the loading was complete");
}

} // namespace simwright::cardeck
