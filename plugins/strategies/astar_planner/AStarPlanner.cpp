#include "RouteFollowers.h"
#include "RouteSearch.h"

#include <algorithm>
#include <array>
#include <optional>

namespace simwright::warehouse {
namespace {

Heuristic heuristicNamed(const QString& name)
{
    if (name == "euclidean")
        return Heuristic::Euclidean;
    return name == "manhattan" ? Heuristic::Manhattan : Heuristic::Octile;
}

class AStarPlanner final : public Router {
public:
    AStarPlanner(const Settings& settings, RunContext& context)
        : context_(context),
          heuristic_(heuristicNamed(settings.text("heuristic"))),
          moves_(settings.flag("diagonals") ? Moves::EightWay : Moves::FourWay),
          goesRound_(settings.flag("go_round")),
          meanWait_(settings.number("wait_s")),
          meanWaitSteps_(static_cast<int>(settings.integer("wait_steps"))),
          routes_(context.addTable("routes", {{"robot"},
                                              {"from_row"},
                                              {"from_column"},
                                              {"goal_row"},
                                              {"goal_column"},
                                              {"length_cells"},
                                              {"cells_expanded"},
                                              {"diagonals"},
                                              {"time_s"}}))
    {
    }

    void begin(const Grid& grid, const MoveRules& rules) override
    {
        grid_ = &grid;
        rules_ = rules;
        search_.emplace(grid, heuristic_);
        followers_.reset();
    }

    std::vector<CellId> route(const RouteRequest& request) override { return find(request, moves_); }

    Reaction react(const Conflict& conflict) override
    {
        if (!goesRound_)
            return Reaction::Wait;
        // Two robots that meet draw different times, so one goes round while the other still stands. The
        // spread grows while that fails.
        Temper& temper = temperOf(conflict.robot);
        if (!temper.patience || conflict.waited < temper.waited) {
            const double longest = 1.5 + 0.5 * std::clamp(conflict.attempts - 1, 0, 4);
            temper.patience = fromSeconds(meanWait_ * temper.random.uniform(0.5, longest));
        }
        temper.waited = conflict.waited;
        if (conflict.waited < *temper.patience)
            return Reaction::Wait;
        temper.patience.reset();
        return Reaction::GoRound;
    }

    void step(const Traffic& traffic, std::span<Action> actions) override
    {
        if (!followers_) {
            if (rules_.isOneShot && moves_ == Moves::EightWay)
                listEightWayRoutes(traffic);
            followers_.emplace(
                *grid_, rules_, [this](const RouteRequest& request) { return find(request, Moves::FourWay); },
                [this](RobotId robot) { return drawWaitSteps(robot); }, context_.random("astar_planner"));
        }
        followers_->step(traffic, actions);
    }

private:
    struct Temper {
        Random random;
        std::optional<Time> patience;
        Time waited{};
    };

    std::vector<CellId> find(const RouteRequest& request, Moves moves)
    {
        Route found = search_->find(request.from, request.goal, moves, request.blocked);
        const auto number = [](auto value) { return static_cast<double>(value); };
        const std::array<Cell, 9> row{number(indexOf(request.robot)),
                                      number(grid_->rowOf(request.from)),
                                      number(grid_->columnOf(request.from)),
                                      number(grid_->rowOf(request.goal)),
                                      number(grid_->columnOf(request.goal)),
                                      found.length.value_or(noReturn),
                                      number(found.cellsExpanded),
                                      number(moves == Moves::EightWay),
                                      toSeconds(context_.now())};
        context_.addRow(routes_, row);
        return std::move(found.cells);
    }

    /// No robot drives these: they are what the last column of a .scen file holds.
    void listEightWayRoutes(const Traffic& traffic)
    {
        for (std::size_t i = 0; i < traffic.robots.size(); ++i) {
            const Traveller& robot = traffic.robots[i];
            if (robot.goal != CellId::None)
                find({static_cast<RobotId>(i), robot.cell, robot.goal, {}}, Moves::EightWay);
        }
    }

    int drawWaitSteps(RobotId robot)
    {
        if (!goesRound_)
            return std::numeric_limits<int>::max();
        return static_cast<int>(temperOf(robot).random.below(2 * meanWaitSteps_ - 1));
    }

    Temper& temperOf(RobotId robot)
    {
        while (tempers_.size() <= indexOf(robot))
            tempers_.add({context_.random(QStringLiteral("astar_planner/%1").arg(tempers_.size()))});
        return tempers_[robot];
    }

    RunContext& context_;
    Heuristic heuristic_;
    Moves moves_;
    bool goesRound_;
    double meanWait_;
    int meanWaitSteps_;
    TableId routes_;
    const Grid* grid_ = nullptr;
    MoveRules rules_;
    std::optional<RouteSearch> search_;
    std::optional<RouteFollowers> followers_;
    List<RobotId, Temper> tempers_;
};

class AStarPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::choice("heuristic", {"octile", "euclidean", "manhattan"},
                         "Octile and Euclidean give shortest routes. Manhattan searches less, but with "
                         "diagonals its routes may be longer."),
            prop::flag("diagonals", true,
                       "In continuous motion, routes may run diagonally. They never cut a corner."),
            prop::flag("go_round", true, "After waiting at an obstacle, a robot looks for a way round it."),
            prop::number("wait_s", 1, "s",
                         "In continuous motion, the mean wait before going round. Each wait is drawn.")
                .within(0.05, 3600)
                .shownIf("go_round", {true}),
            prop::integer("wait_steps", 2, "In grid motion, the mean wait before going round.")
                .within(1, 10'000)
                .shownIf("go_round", {true})};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& context) const override
    {
        return std::make_unique<AStarPlanner>(settings, context);
    }
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::warehouse::AStarPlugin)
