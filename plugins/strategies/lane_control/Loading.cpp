#include "Loading.h"

namespace simwright::cardeck {

using namespace std::chrono_literals;

Loading::Loading(const Voyage& voyage, const Rules& rules, Board& board, RunContext& context)
    : voyage_(voyage),
      rules_(rules),
      board_(board),
      context_(context),
      schedule_(scheduleOf(voyage, rules)),
      states_(schedule_.steps.size(), StepState::Waiting),
      isRunOver_(schedule_.runs.size(), false)
{
}

void Loading::leaveOut(VehicleId vehicle)
{
    if (const std::optional<std::size_t> step = schedule_.stepOf[vehicle])
        states_[*step] = StepState::Gone;
}

void Loading::takeOver(Signals& signalling)
{
    // With no plan to carry out, the signals are someone else's.
    if (schedule_.steps.empty())
        return;
    board_.closeAll(signalling);
    heldUntil_.clear();
    active_.clear();
    std::ranges::replace(states_, StepState::Called, StepState::Waiting);
    firstWaiting_ = 0;
    startRuns(signalling);
}

void Loading::control(const Situation& situation, Signals& signalling)
{
    for (const Notice& notice : situation.notices) {
        const std::optional<std::size_t> step = schedule_.stepOf[notice.vehicle];
        if (notice.kind == Notice::Kind::Released && step)
            noteSetOff(*step, situation);
    }
    for (Active& active : active_) {
        watchArrivals(active, situation);
        callNext(active, situation, signalling);
    }

    // A light goes red only now, so that it stays green for a vehicle that follows at once.
    for (const Notice& notice : situation.notices) {
        const std::optional<LoadingLaneId> queue = voyage_.vehicles[notice.vehicle].loadingLane;
        const auto callsFromIt = [&](const Active& active) {
            const std::vector<std::size_t>& steps = schedule_.runs[active.run].steps;
            return active.next < steps.size() && states_[steps[active.next]] == StepState::Called &&
                   voyage_.vehicles[schedule_.steps[steps[active.next]].vehicle].loadingLane == queue;
        };
        if (notice.kind == Notice::Kind::Released && queue && std::ranges::none_of(active_, callsFromIt))
            board_.setLight(signalling, *queue, {});
    }

    for (const Active& active : active_) {
        if (isOver(active, situation.now))
            endRun(active, situation.now, signalling);
    }
    if (std::erase_if(active_, [&](const Active& active) { return isRunOver_[active.run]; }) > 0)
        startRuns(signalling);
    closeIdleLanes(situation, signalling);
}

List<LaneId, std::vector<double>> Loading::cargo() const
{
    List<LaneId, std::vector<double>> masses(voyage_.site.lanes.size());
    for (std::size_t i = 0; i < states_.size(); ++i) {
        if (states_[i] == StepState::Gone)
            masses[voyage_.plan[i].lane].push_back(voyage_.vehicles[voyage_.plan[i].vehicle].build.massKg);
    }
    return masses;
}

void Loading::startRuns(Signals& signalling)
{
    for (std::size_t i = 0; i < schedule_.runs.size(); ++i) {
        const Run& run = schedule_.runs[i];
        if (isRunOver_[i] || std::ranges::count(active_, i, &Active::run) > 0 ||
            !std::ranges::all_of(run.after, [&](std::size_t earlier) { return isRunOver_[earlier]; }))
            continue;
        const Lane& lane = voyage_.site.lanes[run.lane];
        board_.moveRamps(signalling, lane.via, lane.blockedBy);
        active_.push_back({i, Convoy(voyage_, run.lane)});
    }
}

void Loading::noteSetOff(std::size_t index, const Situation& situation)
{
    const Step& step = schedule_.steps[index];
    const StepState before = std::exchange(states_[index], StepState::Gone);
    const auto active = std::ranges::find(active_, step.run, &Active::run);
    // Where a driver goes whom a user has let out before its run, only the inclinometer will tell.
    if (before == StepState::Gone || active == active_.end())
        return;
    if (before == StepState::Waiting)
        active->comingHeelDeg += step.heelDeg;
    active->convoy.add(situation, voyage_.vehicles[step.vehicle].build.length, step.rowEnd,
                       rules_.timeFor(step.distance));
    active->lastSetOff = situation.now;
}

void Loading::watchArrivals(Active& active, const Situation& situation)
{
    const Convoy::News news = active.convoy.watch(situation);
    if (news == Convoy::News::None)
        return;
    const Run& run = schedule_.runs[active.run];
    if (news == Convoy::News::Overdue) {
        ++timeouts_;
        const Lane& lane = voyage_.site.lanes[run.lane];
        context_.event(situation.now, QStringLiteral("lane_timeout"), lane.item,
                       QStringLiteral("%1: not all who set off were seen in time").arg(lane.id));
    }
    const bool isCalling =
        active.next < run.steps.size() && states_[run.steps[active.next]] == StepState::Called;
    const double called = isCalling ? schedule_.steps[run.steps[active.next]].heelDeg : 0;
    heelDeg_ += std::exchange(active.comingHeelDeg, called) - called;

    // What the vehicles on their way cannot explain comes from wrong lanes or wrong masses.
    const HeelRange range = heelRange();
    heelDeg_ += situation.heelDeg - std::clamp(situation.heelDeg, range.low, range.high);
}

void Loading::callNext(Active& active, const Situation& situation, Signals& signalling)
{
    const Run& run = schedule_.runs[active.run];
    const Lane& lane = voyage_.site.lanes[run.lane];
    while (active.next < run.steps.size() && states_[run.steps[active.next]] == StepState::Gone)
        ++active.next;
    if (!board_.areRampsInPlace(signalling, lane.via, lane.blockedBy))
        return;
    if (!std::exchange(active.isOffered, true)) {
        for (const LaneId way : lane.via)
            board_.show(signalling, way, LaneShow::Offered);
        board_.show(signalling, run.lane, LaneShow::Offered);
    }
    if (active.next == run.steps.size())
        return;

    const std::size_t index = run.steps[active.next];
    const Step& step = schedule_.steps[index];
    const Booking& vehicle = voyage_.vehicles[step.vehicle];
    if (states_[index] != StepState::Waiting || vehicle.checkIn > situation.now)
        return;
    if (!vehicle.loadingLane) {
        noteSetOff(index, situation);
        return;
    }
    while (states_[firstWaiting_] != StepState::Waiting)
        ++firstWaiting_;
    if ((step.ahead && states_[*step.ahead] != StepState::Gone) || !keepsLevel(index))
        return;
    states_[index] = StepState::Called;
    active.comingHeelDeg += step.heelDeg;
    board_.setLight(signalling, *vehicle.loadingLane, {true, *lane.doorDeck});
}

bool Loading::isOver(const Active& active, Time now) const
{
    const Run& run = schedule_.runs[active.run];
    if (!active.isOffered || active.next < run.steps.size())
        return false;
    // A driver who waits for no light chooses as it arrives, and the next cannot be kept waiting for proof.
    const bool hasChosen = !voyage_.vehicles[schedule_.steps[run.steps.back()].vehicle].loadingLane &&
                           voyage_.site.lanes[run.lane].via.empty();
    const bool isNextHere =
        run.nextArrival && active.lastSetOff + 1s <= *run.nextArrival && now + 2 * cycle >= *run.nextArrival;
    return active.convoy.isEmpty() || (hasChosen && isNextHere);
}

void Loading::endRun(const Active& active, Time now, Signals& signalling)
{
    isRunOver_[active.run] = true;
    heelDeg_ += active.comingHeelDeg;
    const LaneId last = schedule_.runs[active.run].lane;
    std::vector<LaneId> route = voyage_.site.lanes[last].via;
    route.push_back(last);
    double length = rules_.approach;
    for (const LaneId lane : route) {
        length += voyage_.site.lanes[lane].path.length();
        board_.show(signalling, lane, LaneShow::Held);
        heldUntil_[lane] = now + rules_.timeFor(length);
    }
}

void Loading::closeIdleLanes(const Situation& situation, Signals& signalling)
{
    for (auto held = heldUntil_.begin(); held != heldUntil_.end();) {
        const LaneId lane = held->first;
        const auto drivesInIt = [&](const Track& track) { return track.lane == lane && !track.isStanding; };
        if (situation.now < held->second || std::ranges::any_of(situation.picture.tracks, drivesInIt)) {
            ++held;
            continue;
        }
        if (board_.shown(lane) == LaneShow::Held)
            board_.show(signalling, lane, LaneShow::Closed);
        held = heldUntil_.erase(held);
    }
}

HeelRange Loading::heelRange() const
{
    HeelRange range{heelDeg_, heelDeg_};
    for (const Active& active : active_)
        range.widen(active.comingHeelDeg);
    return range;
}

bool Loading::keepsLevel(std::size_t index) const
{
    const Step& step = schedule_.steps[index];
    const auto isElsewhere = [&](const Active& active) {
        return active.run != step.run && active.comingHeelDeg != 0;
    };
    // The plan's own order, with nothing else on the road, is as level as this plan gets.
    if (index == firstWaiting_ && std::ranges::none_of(active_, isElsewhere))
        return true;

    const HeelRange range = heelRange();
    if (!range.allows(step.heelDeg, rules_.maxHeelDeg))
        return false;

    // It must also leave enough for those whom it overtakes.
    double heel = range.low + range.high - heelDeg_;
    for (std::size_t i = firstWaiting_; i < index; ++i) {
        heel += states_[i] == StepState::Waiting ? schedule_.steps[i].heelDeg : 0;
        if (!HeelRange{heel, heel}.allows(step.heelDeg, rules_.maxHeelDeg))
            return false;
    }
    return true;
}

} // namespace simwright::cardeck
