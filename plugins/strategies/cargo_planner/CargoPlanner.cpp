#include "Draft.h"

using namespace simwright;
using namespace simwright::cardeck;

namespace {

/// Sailing with a tenth of a degree less heel is worth a minute of loading.
constexpr double secondsPerFinalDegree = 600;

auto rank(const Draft& draft)
{
    // Sums of the same lengths in another order differ in their last bits.
    return std::pair(std::llround(draft.metresAshore * 100),
                     draft.seconds + std::abs(draft.finalHeelDeg) * secondsPerFinalDegree);
}

class CargoPlanner final : public Planner {
public:
    CargoPlanner(const Settings& settings, RunContext& context)
        : goals_{settings.number("max_heel_deg"), settings.number("lane_change_s"),
                 settings.number("ramp_change_s"), settings.number("lane_margin_m")},
          drafts_(settings.integer("drafts")),
          path_(settings.path()),
          context_(context)
    {
    }

    CargoPlan plan(const Site& site, const CheckInList& vehicles) override
    {
        const Access access(site, vehicles);
        const Reserve reserve(site, vehicles, access, goals_.marginMetres);
        Random random = context_.random(path_);
        Draft best = makeDraft(site, vehicles, access, reserve, goals_, random);
        for (qint64 i = 1; i < drafts_; ++i) {
            Draft draft = makeDraft(site, vehicles, access, reserve, goals_, random);
            if (rank(draft) < rank(best))
                best = std::move(draft);
        }

        for (const LeftAshore& left : best.ashore) {
            const Booking& vehicle = vehicles[left.vehicle];
            context_.event(context_.now(), QStringLiteral("left_ashore"),
                           vehicle.loadingLane ? site.loadingLanes[*vehicle.loadingLane].item : path_,
                           QStringLiteral("%1 stays ashore: %2").arg(vehicle.id, left.cause));
        }
        context_.setMetric(QStringLiteral("left_ashore"), static_cast<double>(best.ashore.size()));
        return std::move(best.plan);
    }

private:
    Goals goals_;
    qint64 drafts_;
    QString path_;
    RunContext& context_;
};

class CargoPlannerPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::number("max_heel_deg", 0.7, "deg", "The most that the ship may heel after any vehicle.")
                .within(0, 90),
            prop::number("lane_change_s", 80, "s",
                         "What a change of lane is reckoned to cost. A run waits this long for a check-in.")
                .within(0, 3600),
            prop::number("ramp_change_s", 120, "s", "What moving a ramp is reckoned to cost.")
                .within(0, 3600),
            prop::number("lane_margin_m", 0, "m",
                         "Left free in each lane, for drivers who take it by mistake.")
                .within(0, 1000),
            prop::integer("drafts", 20, "How many plans to draw up. The best one is used.")
                .within(1, 10'000)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& context) const override
    {
        return std::make_unique<CargoPlanner>(settings, context);
    }
};

} // namespace

SIMWRIGHT_PLUGIN(CargoPlannerPlugin)
