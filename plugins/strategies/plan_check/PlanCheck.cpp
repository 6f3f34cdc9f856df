#include "LaneAudit.h"

using namespace simwright;
using namespace simwright::cardeck;

namespace {

constexpr Time period = std::chrono::seconds(1);

class PlanCheck final : public Controller {
public:
    PlanCheck(const Settings& settings, RunContext& context)
        : patience_(fromSeconds(settings.number("patience_s"))),
          dueWithin_(fromSeconds(settings.number("due_within_s"))),
          context_(context)
    {
    }

    void start(const Voyage& voyage) override
    {
        voyage_.emplace(voyage);
        lanes_.clear();
        for (const LaneId lane : voyage.site.lanes.ids())
            lanes_.emplace_back(voyage, lane);
        laneOf_.assign(voyage.vehicles.size(), std::nullopt);
        for (const Placement& placement : voyage.plan)
            laneOf_[placement.vehicle] = placement.lane;
        checkedIn_ = 0;
        setOff_ = 0;
    }

    void control(const Situation& situation, Signals& /*signalling*/) override
    {
        if (situation.phase != Phase::Loading || voyage_->plan.empty())
            return;
        const CheckInList& vehicles = voyage_->vehicles;
        for (const Notice& notice : situation.notices) {
            if (notice.kind == Notice::Kind::Released && vehicles[notice.vehicle].loadingLane)
                expect(notice.vehicle, situation.now);
        }
        for (; checkedIn_ < vehicles.size(); ++checkedIn_) {
            const auto id = static_cast<VehicleId>(checkedIn_);
            if (vehicles[id].checkIn > situation.now)
                break;
            if (!vehicles[id].loadingLane)
                expect(id, situation.now);
        }
        if (situation.now >= nextLook_) {
            nextLook_ = situation.now + period;
            look(situation);
        }
    }

    void finish() override { context_.setMetric(QStringLiteral("plan_alerts"), alerts_); }

private:
    struct Watched {
        Watched(const Voyage& voyage, LaneId lane) : audit(voyage, lane) {}

        LaneAudit audit;
        std::vector<Track> tracks;
        Time lastSetOff{};
        std::optional<Disagreement::Kind> suspected;
        /// For how long the suspicion has held, less the time that it has not.
        Time weight{};
        /// The last alert, with the lane's surplus of vehicles then. The same is not raised again.
        std::optional<std::pair<Disagreement::Kind, std::ptrdiff_t>> raised;
    };

    void expect(VehicleId vehicle, Time now)
    {
        ++setOff_;
        if (const std::optional<LaneId> lane = laneOf_[vehicle]) {
            lanes_[*lane].audit.expect(voyage_->vehicles[vehicle]);
            lanes_[*lane].lastSetOff = now;
        }
    }

    void look(const Situation& situation)
    {
        for (Watched& lane : lanes_)
            lane.tracks.clear();
        std::size_t inParkingLanes = 0;
        for (const Track& track : situation.picture.tracks) {
            lanes_[track.lane].tracks.push_back(track);
            inParkingLanes += voyage_->site.lanes[track.lane].use == LaneUse::Parking;
        }
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            const auto id = static_cast<LaneId>(i);
            Watched& lane = lanes_[id];
            if (voyage_->site.lanes[id].use != LaneUse::Parking)
                continue;
            const bool allAreIn = inParkingLanes >= setOff_ || situation.now - lane.lastSetOff >= dueWithin_;
            weigh(id, lane.audit.examine(lane.tracks, situation, allAreIn), situation.now);
        }
    }

    void weigh(LaneId id, const std::optional<Disagreement>& finding, Time now)
    {
        Watched& lane = lanes_[id];
        if (!finding) {
            lane.weight = std::max(Time{}, lane.weight - 2 * period);
            return;
        }
        if (std::exchange(lane.suspected, finding->kind) != finding->kind)
            lane.weight = {};
        lane.weight = std::min(lane.weight + period, patience_);
        const std::pair alert(finding->kind,
                              std::ssize(lane.tracks) - static_cast<std::ptrdiff_t>(lane.audit.due()));
        if (lane.weight < patience_ || std::exchange(lane.raised, alert) == alert)
            return;
        ++alerts_;
        const Lane& drawn = voyage_->site.lanes[id];
        context_.event(now, QStringLiteral("plan_alert"), drawn.item,
                       QStringLiteral("%1: %2").arg(drawn.id, finding->text));
    }

    Time patience_;
    Time dueWithin_;
    RunContext& context_;
    std::optional<Voyage> voyage_;
    List<LaneId, Watched> lanes_;
    List<VehicleId, std::optional<LaneId>> laneOf_;
    std::size_t checkedIn_ = 0;
    std::size_t setOff_ = 0;
    Time nextLook_{};
    int alerts_ = 0;
};

class PlanCheckPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {prop::number("patience_s", 10, "s", "How long a disagreement must last to raise an alert.")
                    .within(0, 1e5),
                prop::number("due_within_s", 600, "s",
                             "A vehicle is missing if it is not in its lane this long after it set off.")
                    .within(0, 1e5)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& context) const override
    {
        return std::make_unique<PlanCheck>(settings, context);
    }
};

} // namespace

SIMWRIGHT_PLUGIN(PlanCheckPlugin)
