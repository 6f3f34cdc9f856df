#include "Schedule.h"

namespace simwright::cardeck {

namespace {

[[noreturn]] void refuse(const QString& cause)
{
    throw std::invalid_argument("the plan cannot be carried out: " + cause.toStdString());
}

Run runTo(const Site& site, LaneId id)
{
    const Lane& lane = site.lanes[id];
    if (!lane.doorDeck)
        refuse(QStringLiteral("no door leads to %1").arg(lane.id));
    Run run;
    run.lane = id;
    run.decks = {lane.deck, *lane.doorDeck};
    for (const std::vector<LaneId>* lanes : {&lane.via, &lane.blockedBy}) {
        for (const LaneId other : *lanes)
            run.decks.insert(run.decks.end(), {site.lanes[other].deck, site.lanes[other].endDeck});
    }
    return run;
}

void addRuns(Schedule& schedule, const Voyage& voyage, const Rules& rules)
{
    const Site& site = voyage.site;
    List<DeckId, std::optional<std::size_t>> latest(site.decks.size());
    List<LaneId, double> taken(site.lanes.size(), 0.0);
    for (const Placement& placement : voyage.plan) {
        const Booking& vehicle = voyage.vehicles[placement.vehicle];
        Run run = runTo(site, placement.lane);
        for (const DeckId deck : run.decks) {
            if (latest[deck] && std::ranges::count(run.after, *latest[deck]) == 0)
                run.after.push_back(*latest[deck]);
        }
        if (run.after.size() != 1 || schedule.runs[run.after.front()].lane != placement.lane) {
            for (const std::size_t earlier : run.after) {
                if (!vehicle.loadingLane)
                    schedule.runs[earlier].nextArrival = vehicle.checkIn;
            }
            for (const DeckId deck : run.decks)
                latest[deck] = schedule.runs.size();
            schedule.runs.push_back(std::move(run));
        }

        Step step;
        step.vehicle = placement.vehicle;
        step.run = *latest[site.lanes[placement.lane].deck];
        step.heelDeg = heelOf(site, placement.lane, vehicle.build.massKg);
        taken[placement.lane] += vehicle.build.length + site.parkingGap;
        step.rowEnd = site.lanes[placement.lane].path.length() - taken[placement.lane] + site.parkingGap;
        step.distance = rules.approach;
        for (const LaneId way : site.lanes[placement.lane].via)
            step.distance += site.lanes[way].path.length();
        schedule.runs[step.run].steps.push_back(schedule.steps.size());
        schedule.stepOf[placement.vehicle] = schedule.steps.size();
        schedule.steps.push_back(step);
    }
}

void addQueues(Schedule& schedule, const Voyage& voyage)
{
    constexpr double queueGap = 2;
    struct Tail {
        std::optional<VehicleId> vehicle;
        double length = 0;
    };
    List<LoadingLaneId, Tail> tails(voyage.site.loadingLanes.size());
    for (const VehicleId id : voyage.vehicles.ids()) {
        const Booking& vehicle = voyage.vehicles[id];
        if (!vehicle.loadingLane)
            continue;
        Tail& tail = tails[*vehicle.loadingLane];
        if (const std::optional<std::size_t> index = schedule.stepOf[id]) {
            Step& step = schedule.steps[*index];
            step.distance += tail.length;
            step.ahead = tail.vehicle ? schedule.stepOf[*tail.vehicle] : std::nullopt;
            if (tail.vehicle && (!step.ahead || *step.ahead > *index)) {
                refuse(QStringLiteral("%1 cannot leave %2 before %3")
                           .arg(vehicle.id, voyage.site.loadingLanes[*vehicle.loadingLane].id,
                                voyage.vehicles[*tail.vehicle].id));
            }
        }
        tail = {id, tail.length + vehicle.build.length + queueGap};
    }
}

} // namespace

Schedule scheduleOf(const Voyage& voyage, const Rules& rules)
{
    Schedule schedule;
    schedule.stepOf.resize(voyage.vehicles.size());
    addRuns(schedule, voyage, rules);
    addQueues(schedule, voyage);
    return schedule;
}

} // namespace simwright::cardeck
