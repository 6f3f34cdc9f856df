#include "Floor.h"

#include "tests/support/host/Host.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace simwright::testing {

using namespace warehouse;

namespace {

void require(bool isMet, const char* what)
{
    if (!isMet)
        throw std::logic_error(what);
}

} // namespace

Grid drawnGrid(const QStringList& rows)
{
    Grid grid(static_cast<int>(rows.size()), static_cast<int>(rows.front().size()));
    for (int row = 0; row < grid.rows(); ++row) {
        for (int column = 0; column < grid.columns(); ++column) {
            const QChar letter = rows[row][column];
            grid.setBlocked(grid.cellAt(row, column), letter == '#');
            if (const qsizetype lane = QStringLiteral(">v<^").indexOf(letter); lane >= 0)
                grid.setLane(grid.cellAt(row, column), static_cast<Heading>(lane));
        }
    }
    return grid;
}

Grid randomGrid(Random& random, int rows, int columns, double wallShare, double laneShare)
{
    Grid grid(rows, columns);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        grid.setBlocked(static_cast<CellId>(i), random.chance(wallShare));
        if (random.chance(laneShare))
            grid.setLane(static_cast<CellId>(i), headings[random.below(4)]);
    }
    return grid;
}

std::vector<CellId> shuffledCells(const Grid& grid, Random& random)
{
    std::vector<CellId> cells;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (!grid.isFree(static_cast<CellId>(i)))
            continue;
        cells.push_back(static_cast<CellId>(i));
        std::swap(cells.back(), cells[random.below(cells.size())]);
    }
    return cells;
}

Floor::Floor(Grid map, const QString& type, const MoveRules& rules, const QJsonObject& settings,
             std::uint64_t seed)
    : grid(std::move(map)), rules_(rules), seed_(seed)
{
    const PluginInfo* plugin = builtinRegistry().find(PluginKind::Strategy, type);
    require(plugin, "the planner is not built");
    const auto& maker = plugin->as<StrategyPlugin>();
    planner_ = maker.create(validate(settings, maker.properties(), {}, "planner").orThrow(), *this);
    static_cast<Planner&>(*planner_).begin(grid, rules);
}

void Floor::step()
{
    std::vector<Action> actions(robots.size(), Action::Wait);
    static_cast<Planner&>(*planner_).step({robots, blocked}, actions);
    ++steps_;
    lastMoves_.resize(robots.size());

    const std::vector<Traveller> before = robots;
    std::vector<int> leaving(grid.size(), -1);
    std::vector<bool> isEntered(grid.size());
    for (std::size_t i = 0; i < robots.size(); ++i) {
        leaving[indexOf(before[i].cell)] = static_cast<int>(i);
        carryOut(robots[i], actions[i]);
        require(!isEntered[indexOf(robots[i].cell)], "two robots share a cell");
        isEntered[indexOf(robots[i].cell)] = true;
    }
    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (robots[i].cell == before[i].cell)
            continue;
        lastMoves_[i] = steps_;
        int ahead = leaving[indexOf(robots[i].cell)];
        require(ahead < 0 || robots[ahead].cell != before[i].cell, "two robots swap");
        for (; !rules_.allowsRings && ahead >= 0; ahead = leaving[indexOf(robots[ahead].cell)])
            require(ahead != static_cast<int>(i), "robots move in a ring");
    }
}

void Floor::carryOut(Traveller& robot, Action action) const
{
    if (action == Action::Wait)
        return;
    require(robot.heldFor == 0, "a held robot acts");
    require((action < Action::East) == rules_.turnsTakeAStep, "an action of the other rules");
    if (action == Action::TurnLeft || action == Action::TurnRight) {
        robot.heading = turned(robot.heading, action == Action::TurnRight ? 1 : -1);
        return;
    }
    if (action != Action::Forward)
        robot.heading = *std::ranges::find(headings, action, moveTowards);
    robot.cell = grid.after(robot.cell, robot.heading);
    require(robot.cell != CellId::None, "a move into a wall or against a lane");
    require(std::ranges::count(blocked, robot.cell) == 0, "a move into a blocked cell");
}

bool Floor::isSolved() const
{
    return std::ranges::all_of(robots, [](const Traveller& robot) {
        return robot.goal == CellId::None || robot.cell == robot.goal;
    });
}

bool Floor::solve(int mostSteps)
{
    do
        step();
    while (!isSolved() && --mostSteps > 0);
    return isSolved();
}

int Floor::sumOfCosts() const
{
    return std::accumulate(lastMoves_.begin(), lastMoves_.end(), 0);
}

TableId Floor::addTable(const QString& name, std::vector<TableColumn> columns)
{
    require(name == "routes", "an unknown table");
    columns_ = std::move(columns);
    return {};
}

void Floor::addRow(TableId /*table*/, std::span<const Cell> cells)
{
    require(cells.size() == columns_.size(), "a row of the wrong width");
    QMap<QString, double>& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i)
        row[columns_[i].name] = std::get<double>(cells[i]);
}

} // namespace simwright::testing
