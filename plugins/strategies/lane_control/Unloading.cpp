#include "Unloading.h"

namespace simwright::cardeck {

namespace {

constexpr Time period = std::chrono::seconds(1);
/// A lane opens for good only if it leaves most of the allowed heel to the others.
constexpr double shareOfOneLane = 0.3;

} // namespace

Unloading::Unloading(const Site& site, const Rules& rules, Board& board,
                     const List<LaneId, std::vector<double>>& cargo, const Picture& picture)
    : site_(site), rules_(rules), board_(board)
{
    for (const LaneId lane : site.lanes.ids()) {
        if (site.lanes[lane].use == LaneUse::Parking)
            waiting_.emplace_back(site, rules, lane, cargo[lane], picture);
    }
}

void Unloading::control(const Situation& situation, Signals& signalling)
{
    if (situation.now < nextLook_)
        return;
    nextLook_ = situation.now + period;

    List<LaneId, std::ptrdiff_t> tracks(site_.lanes.size(), 0);
    for (const Track& track : situation.picture.tracks)
        ++tracks[track.lane];
    for (Outflow& outflow : started_)
        outflow.watch(situation.now, tracks[outflow.lane()]);
    startLanes(signalling);
    callVehicles(situation, signalling);
    for (const Outflow& outflow : started_)
        board_.show(signalling, outflow.lane(), outflow.show(situation.now));
}

void Unloading::startLanes(Signals& signalling)
{
    // A ramp comes down only when it is in nobody's way.
    const auto wouldBlock = [&](const Outflow& outflow) {
        const std::vector<LaneId>& way = site_.lanes[outflow.lane()].exitVia;
        const auto isBlocked = [&](const Outflow& other) {
            return !other.isEmpty() &&
                   std::ranges::find_first_of(way, site_.lanes[other.lane()].exitBlockedBy) != way.end();
        };
        return std::ranges::any_of(waiting_, isBlocked) || std::ranges::any_of(started_, isBlocked);
    };
    const auto start = [&](std::vector<Outflow>::iterator outflow) {
        const Lane& lane = site_.lanes[outflow->lane()];
        if (!outflow->isEmpty()) {
            board_.moveRamps(signalling, lane.exitVia, lane.exitBlockedBy);
            for (const LaneId way : lane.exitVia)
                board_.show(signalling, way, LaneShow::Offered);
        }
        started_.push_back(std::move(*outflow));
        return waiting_.erase(outflow);
    };
    for (auto outflow = waiting_.begin(); outflow != waiting_.end();)
        outflow = wouldBlock(*outflow) ? std::next(outflow) : start(outflow);
    // Lanes whose ramps block each other take turns.
    if (!waiting_.empty() && std::ranges::all_of(started_, &Outflow::isEmpty))
        start(waiting_.begin());
}

void Unloading::callVehicles(const Situation& situation, const Signals& signalling)
{
    HeelRange range{situation.heelDeg, situation.heelDeg};
    for (const Outflow& outflow : started_)
        range.widen(outflow.comingDeg());

    bool isAnyBusy = false;
    Outflow* leastBad = nullptr;
    const auto heelAfter = [&](const Outflow& outflow) {
        return std::abs(situation.heelDeg + outflow.nextDeg());
    };
    for (Outflow& outflow : started_) {
        const Lane& lane = site_.lanes[outflow.lane()];
        if (outflow.isEmpty())
            continue;
        if (!outflow.isIdle() || !board_.areRampsInPlace(signalling, lane.exitVia, lane.exitBlockedBy)) {
            isAnyBusy = true;
            continue;
        }
        if (std::abs(outflow.restDeg()) <= rules_.maxHeelDeg * shareOfOneLane &&
            range.allows(outflow.restDeg(), rules_.maxHeelDeg)) {
            range.widen(outflow.restDeg());
            outflow.callRest(situation.now);
        } else if (range.allows(outflow.nextDeg(), rules_.maxHeelDeg)) {
            range.widen(outflow.nextDeg());
            outflow.callNext(situation.now);
        } else if (!leastBad || heelAfter(outflow) < heelAfter(*leastBad)) {
            leastBad = &outflow;
        }
        isAnyBusy = isAnyBusy || !outflow.isIdle();
    }
    // The ship must empty even if it cannot stay within the limit.
    if (!isAnyBusy && leastBad)
        leastBad->callNext(situation.now);
}

} // namespace simwright::cardeck
