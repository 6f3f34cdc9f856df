#include "fleet_planner/traffic/Controller.h"

namespace simwright::warehouse {
namespace {

traffic::Tuning tuningOf(const Settings& settings, const MoveRules& rules)
{
    // Two turns and a move are the least that gets a robot out of another's way.
    const int shortest = rules.turnsTakeAStep ? 3 : 1;
    // Four-way paths multiply by five with each step.
    const int longest = rules.turnsTakeAStep ? traffic::longestHorizon : 3;
    const auto horizon = static_cast<int>(settings.integer("horizon"));
    if (horizon != 0 && (horizon < shortest || horizon > longest)) {
        throw InputError(settings.problem(
            "horizon",
            QStringLiteral("with these moves it must be 0, or from %1 to %2").arg(shortest).arg(longest)));
    }
    return {.horizon = horizon == 0 ? shortest + 1 : horizon,
            .laneWeight = settings.number("lane_weight"),
            .congestionWeight = settings.number("congestion_weight"),
            .refinementRounds = static_cast<int>(settings.integer("refine_rounds")),
            .refinementLimit = static_cast<std::size_t>(settings.integer("refine_limit")),
            .fieldBytes = static_cast<std::size_t>(settings.integer("memory_mb")) << 20};
}

class FleetPlanner final : public Planner {
public:
    FleetPlanner(Settings settings, const Random& random) : settings_(std::move(settings)), random_(random) {}

    void begin(const Grid& grid, const MoveRules& rules) override
    {
        grid_ = &grid;
        rules_ = rules;
        tuning_ = tuningOf(settings_, rules);
    }

    void step(const Traffic& traffic, std::span<Action> actions) override
    {
        if (traffic.robots.empty())
            return;
        if (!controller_)
            controller_.emplace(*grid_, rules_, tuning_, traffic.robots.size(), random_);
        controller_->step(traffic, actions);
    }

private:
    Settings settings_;
    traffic::Tuning tuning_;
    Random random_;
    const Grid* grid_ = nullptr;
    MoveRules rules_;
    std::optional<traffic::Controller> controller_;
};

class FleetPlannerPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::integer("horizon", 0,
                          "The steps that each robot reserves. 0 is 4, or 2 with four-way moves.")
                .within(0, traffic::longestHorizon),
            prop::number("lane_weight", 1, "", "How firmly robots keep to the one-way lanes that it derives.")
                .within(0, 10),
            prop::number("congestion_weight", 1, "",
                         "How far robots go to avoid oncoming and standing traffic.")
                .within(0, 10),
            prop::integer("refine_rounds", 4, "Attempts in each step to improve each robot that is held up.")
                .within(0, 1e4),
            prop::integer("refine_limit", 200'000, "The most paths that those attempts try in a step.")
                .within(0, 1e9),
            prop::integer("memory_mb", 640, "For distance fields. With less, more goals share one.")
                .labelled("Memory (MB)")
                .within(1, 1e6)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& context) const override
    {
        return std::make_unique<FleetPlanner>(settings, context.random("fleet_planner"));
    }
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::warehouse::FleetPlannerPlugin)
