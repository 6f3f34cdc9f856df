#include "Draft.h"

namespace simwright::cardeck {

namespace {

// These only rank one run against another, so they need not match the port.
constexpr double lightSeconds = 5;
constexpr double roadSeconds = 2;
constexpr double secondsPerMetreLoaded = 0.4;
constexpr double swaySeconds = 40;

/// How much a run may give up, once no stricter one is left.
enum class Licence { None, AnyLane, CutOffLanes };

struct Queue {
    std::vector<VehicleId> vehicles;
    bool hasLight = true;
};

/// The part of the state that each vehicle of a run changes.
struct Front {
    struct Head {
        std::size_t index = 0;
        double readyAt = 0;
    };

    std::vector<Head> heads;
    double moment = 0;
    Reserve::Spare spare;
};

struct Run {
    LaneId lane{};
    std::vector<VehicleId> vehicles;
    Front after;
    double metres = 0;
    double start = 0;
    double end = 0;
    int rampChanges = 0;
};

class Drafter {
public:
    Drafter(const Site& site, const CheckInList& vehicles, const Access& access, const Reserve& reserve,
            const Goals& goals)
        : site_(site),
          vehicles_(vehicles),
          access_(access),
          reserve_(reserve),
          goals_(goals),
          queues_(site.loadingLanes.size() + 1),
          isCutOff_(site.lanes.size(), false),
          isLowered_(site.lanes.size(), false),
          deckFreeAt_(site.decks.size(), 0.0)
    {
        queues_.back().hasLight = false;
        for (const VehicleId id : vehicles.ids()) {
            const std::optional<LoadingLaneId> lane = vehicles[id].loadingLane;
            (lane ? queues_.at(static_cast<std::size_t>(*lane)) : queues_.back()).vehicles.push_back(id);
        }
        front_.heads.resize(queues_.size());
        for (const Lane& lane : site.lanes)
            free_.add(lane.path.length() - goals.marginMetres);
    }

    Draft make(Random& random)
    {
        front_.spare = reserve_.spareAtStart(random.uniform());
        for (;;) {
            std::optional<Run> run;
            for (const Licence licence : {Licence::None, Licence::AnyLane, Licence::CutOffLanes}) {
                if (!run)
                    run = bestRun(licence, random);
            }
            if (!run)
                break;
            carryOut(*run);
        }
        for (std::size_t i = 0; i < queues_.size(); ++i)
            leaveAshore(std::span(queues_[i].vehicles).subspan(front_.heads[i].index));
        draft_.finalHeelDeg = heelDeg(front_.moment);
        return std::move(draft_);
    }

private:
    double heelDeg(double moment) const { return site_.ship ? site_.ship->heelDeg(moment) : 0; }

    bool canTake(LaneId lane, VehicleId vehicle, double free) const
    {
        return !isCutOff_[lane] && hasRoom(site_, site_.lanes[lane], free, vehicles_[vehicle]);
    }

    /// Whether a vehicle that is still ashore could go there.
    bool isWanted(LaneId lane) const
    {
        for (std::size_t i = 0; i < queues_.size(); ++i) {
            for (const VehicleId vehicle : std::span(queues_[i].vehicles).subspan(front_.heads[i].index)) {
                if (std::ranges::count(access_.lanesFor(vehicle), lane) > 0 &&
                    canTake(lane, vehicle, free_[lane]))
                    return true;
            }
        }
        return false;
    }

    /// Without a licence, a vehicle takes only the lanes in least demand that have room to spare for it.
    bool belongsIn(const Run& run, VehicleId vehicle, Licence licence) const
    {
        const std::vector<LaneId>& lanes = access_.lanesFor(vehicle);
        const auto own = std::ranges::find(lanes, run.lane);
        if (own == lanes.end() || !canTake(run.lane, vehicle, free_[run.lane] - run.metres))
            return false;
        const auto isSpare = [&](LaneId lane) { return reserve_.allows(run.after.spare, vehicle, lane); };
        const auto isBetter = [&](LaneId lane) {
            return access_.berth(lane).demand < access_.berth(run.lane).demand && !isHeldBack_[lane] &&
                   canTake(lane, vehicle, free_[lane]) && isSpare(lane);
        };
        return licence != Licence::None || (isSpare(run.lane) && std::none_of(lanes.begin(), own, isBetter));
    }

    double readyAt(const Front& front, std::size_t queue) const
    {
        const Front::Head& head = front.heads[queue];
        return std::max(head.readyAt, toSeconds(vehicles_[queues_[queue].vehicles[head.index]].checkIn));
    }

    /// The queue whose head joins the run next.
    std::optional<std::size_t> nextQueue(const Run& run, Licence licence) const
    {
        const auto headOf = [&](std::size_t i) { return queues_[i].vehicles[run.after.heads[i].index]; };
        std::vector<std::size_t> able;
        double soonest = std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < queues_.size(); ++i) {
            if (run.after.heads[i].index < queues_[i].vehicles.size() && belongsIn(run, headOf(i), licence)) {
                able.push_back(i);
                soonest = std::min(soonest, readyAt(run.after, i));
            }
        }

        // Waiting longer than a change of lane takes would keep the door from other work.
        const double from = run.vehicles.empty() ? std::max(run.end, soonest) : run.end;
        std::erase_if(able, [&](std::size_t i) {
            return toSeconds(vehicles_[headOf(i)].checkIn) > from + goals_.laneChangeSeconds;
        });
        double longest = 0;
        for (const std::size_t i : able)
            longest = std::max(longest, vehicles_[headOf(i)].build.length);

        std::optional<std::size_t> best;
        for (const std::size_t i : able) {
            const Build& build = vehicles_[headOf(i)].build;
            const double moment = run.after.moment + build.massKg * access_.berth(run.lane).offset;
            const bool isLongEnough = licence != Licence::None || build.length >= longest / 2;
            if (isLongEnough && std::abs(heelDeg(moment)) <= goals_.maxHeelDeg &&
                (!best || readyAt(run.after, i) < readyAt(run.after, *best)))
                best = i;
        }
        return best;
    }

    Run runTo(LaneId id, Licence licence) const
    {
        const Lane& lane = site_.lanes[id];
        Run run{.lane = id, .vehicles = {}, .after = front_};
        for (const LaneId way : lane.via)
            run.rampChanges += site_.lanes[way].use == LaneUse::Ramp && !isLowered_[way];
        for (const LaneId ramp : lane.blockedBy)
            run.rampChanges += isLowered_[ramp];
        for (const DeckId deck : access_.berth(id).decks)
            run.end = std::max(run.end, deckFreeAt_[deck]);

        while (const std::optional<std::size_t> queue = nextQueue(run, licence)) {
            run.end = std::max(run.end + roadSeconds, readyAt(run.after, *queue));
            if (run.vehicles.empty())
                run.start = run.end;
            Front::Head& head = run.after.heads[*queue];
            const VehicleId vehicle = queues_[*queue].vehicles[head.index++];
            head.readyAt = run.end + (queues_[*queue].hasLight ? lightSeconds : 0);
            run.vehicles.push_back(vehicle);
            reserve_.take(run.after.spare, vehicle, id);
            run.metres += vehicles_[vehicle].build.length + site_.parkingGap;
            run.after.moment += vehicles_[vehicle].build.massKg * access_.berth(id).offset;
        }
        // Two heavy runs cannot be on the road together, since either might arrive first.
        const double wait = isHeavy(run) ? std::max(0.0, heavyUntil_ - run.start) : 0;
        run.start += wait;
        run.end += wait + goals_.laneChangeSeconds + run.rampChanges * goals_.rampChangeSeconds;
        return run;
    }

    bool isHeavy(const Run& run) const
    {
        return std::abs(heelDeg(run.after.moment - front_.moment)) > goals_.maxHeelDeg / 3;
    }

    std::optional<Run> bestRun(Licence licence, Random& random)
    {
        const std::vector<LaneId> lanes = site_.lanes.ids();
        isHeldBack_.clear();
        for (const LaneId lane : lanes) {
            isHeldBack_.add(licence != Licence::CutOffLanes &&
                            std::ranges::any_of(access_.berth(lane).cutsOff,
                                                [&](LaneId other) { return isWanted(other); }));
        }

        std::optional<Run> best;
        double least = 0;
        for (const LaneId lane : lanes) {
            if (isHeldBack_[lane])
                continue;
            Run run = runTo(lane, licence);
            if (run.vehicles.empty())
                continue;
            const double cost = run.start + run.rampChanges * goals_.rampChangeSeconds -
                                run.metres * secondsPerMetreLoaded + random.uniform(0, swaySeconds);
            if (!best || cost < least) {
                least = cost;
                best = std::move(run);
            }
        }
        return best;
    }

    void carryOut(const Run& run)
    {
        for (const VehicleId vehicle : run.vehicles)
            draft_.plan.push_back({vehicle, run.lane});
        draft_.seconds = std::max(draft_.seconds, run.end);
        if (isHeavy(run))
            heavyUntil_ = run.end;
        front_ = run.after;
        free_[run.lane] -= run.metres;
        for (const DeckId deck : access_.berth(run.lane).decks)
            deckFreeAt_[deck] = run.end;
        for (const LaneId lane : access_.berth(run.lane).cutsOff)
            isCutOff_[lane] = true;
        for (const LaneId way : site_.lanes[run.lane].via)
            isLowered_[way] = true;
        for (const LaneId ramp : site_.lanes[run.lane].blockedBy)
            isLowered_[ramp] = false;
    }

    QString whyStuck(VehicleId vehicle) const
    {
        const std::vector<LaneId>& lanes = access_.lanesFor(vehicle);
        if (lanes.empty())
            return whyNoLane(site_, vehicles_[vehicle]);
        if (std::ranges::any_of(lanes, [&](LaneId lane) { return canTake(lane, vehicle, free_[lane]); }))
            return QStringLiteral("it would heel the ship by more than %1°").arg(goals_.maxHeelDeg);
        return QStringLiteral("the lanes that take it are full");
    }

    void leaveAshore(std::span<const VehicleId> queue)
    {
        for (const VehicleId vehicle : queue) {
            draft_.metresAshore += vehicles_[vehicle].build.length;
            draft_.ashore.push_back(
                {vehicle, vehicle == queue.front()
                              ? whyStuck(vehicle)
                              : QStringLiteral("it queues behind %1").arg(vehicles_[queue.front()].id)});
        }
    }

    const Site& site_;
    const CheckInList& vehicles_;
    const Access& access_;
    const Reserve& reserve_;
    const Goals& goals_;
    /// One for each loading lane, and last the vehicles that wait for no light.
    std::vector<Queue> queues_;
    Front front_;
    List<LaneId, double> free_;
    List<LaneId, bool> isCutOff_;
    /// Parking there now would cut off a lane that is still wanted.
    List<LaneId, bool> isHeldBack_;
    List<LaneId, bool> isLowered_;
    List<DeckId, double> deckFreeAt_;
    double heavyUntil_ = 0;
    Draft draft_;
};

} // namespace

Draft makeDraft(const Site& site, const CheckInList& vehicles, const Access& access, const Reserve& reserve,
                const Goals& goals, Random& random)
{
    return Drafter(site, vehicles, access, reserve, goals).make(random);
}

} // namespace simwright::cardeck
