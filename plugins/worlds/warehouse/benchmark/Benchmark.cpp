#include "warehouse/benchmark/Benchmark.h"

#include "warehouse/benchmark/Lifelong.h"
#include "warehouse/benchmark/OneShot.h"
#include "warehouse/benchmark/Scen.h"
#include "warehouse/benchmark/ShortestWay.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse {
namespace {

/// Cells that only one line of a file may name.
class OwnCells {
public:
    /// `role` is "start" or "goal".
    OwnCells(const Grid& grid, QString file, QString role)
        : grid_(grid), file_(std::move(file)), role_(std::move(role))
    {
    }

    CellId take(int row, int column, qint64 line)
    {
        const auto refuse = [&](const QString& cause) {
            return InputError(
                file_, linePlace(line),
                QStringLiteral("the %1 at row %2, column %3 %4").arg(role_).arg(row).arg(column).arg(cause));
        };
        const CellId cell = grid_.cellAt(row, column);
        if (!grid_.isFree(cell))
            throw refuse(cell == CellId::None ? "is outside the map" : "is inside a wall");
        const auto [owner, isNew] = lines_.try_emplace(cell, line);
        if (!isNew)
            throw refuse(
                QStringLiteral("is also that of line %1, and robots cannot share a cell").arg(owner->second));
        return cell;
    }

private:
    const Grid& grid_;
    QString file_;
    QString role_;
    std::map<CellId, qint64> lines_;
};

QString neededFile(const Settings& group, const QString& key)
{
    if (group.text(key).isEmpty())
        throw InputError(group.problem(key, "this kind of benchmark needs the file"));
    return group.text(key);
}

void addRobot(Layout& layout, const Settings& group, CellId start, CellId home)
{
    const QString name = QStringLiteral("robot%1").arg(layout.robots.size());
    layout.robots.add({name, partOf(group.path(), name), start, Heading::East, home});
}

void addLifelongRobots(const Settings& group, Layout& layout, Services& services)
{
    const Grid& grid = layout.grid;
    const QString file = neededFile(group, "agents_file");
    const CellLists entries(file, grid, services);
    const auto wanted = static_cast<std::size_t>(group.integer("robots"));
    if (wanted > entries.size())
        throw InputError(file, linePlace(entries.lineOf(entries.size() - 1)),
                         QStringLiteral("%1 robots were asked for, but the file ends after %2")
                             .arg(wanted)
                             .arg(entries.size()));
    OwnCells starts(grid, file, "start");
    for (std::size_t entry = 0; entry < (wanted > 0 ? wanted : entries.size()); ++entry) {
        const qint64 line = entries.lineOf(entry);
        if (entries[entry].size() > 1)
            throw InputError(file, linePlace(line), "a start is one number: row * width + column");
        const CellId cell = entries[entry].front();
        addRobot(layout, group, starts.take(grid.rowOf(cell), grid.columnOf(cell), line), CellId::None);
    }
}

std::unique_ptr<Benchmark> openLifelong(const Settings& group, Layout& layout, Services& services)
{
    addLifelongRobots(group, layout, services);
    CellLists tasks(neededFile(group, "tasks_file"), layout.grid, services);
    const std::size_t robots = layout.robots.size();
    const auto revealedFor = [&](std::size_t count) {
        // 1.15 * 100 is a hair under 115.
        const double revealed = group.number("revealed_per_robot") * static_cast<double>(count) + 1e-6;
        return std::max<std::size_t>(1, static_cast<std::size_t>(revealed));
    };
    const QString rule = group.text("assignment");
    if (rule == "pool")
        return std::make_unique<TaskPool>(std::move(tasks), revealedFor(robots));

    auto dealing = GoalQueues::Dealing::Greedy;
    if (rule != "greedy")
        dealing =
            rule == "roundrobin" ? GoalQueues::Dealing::RoundRobin : GoalQueues::Dealing::RoundRobinOnce;
    return std::make_unique<GoalQueues>(std::move(tasks), dealing, robots, revealedFor(1));
}

void addOneShotRobots(const Settings& group, Layout& layout)
{
    const Grid& grid = layout.grid;
    const QString file = neededFile(group, "scen_file");
    const Scen scen = readScen(file, static_cast<std::size_t>(group.integer("robots")));
    const std::vector<int> regions = regionsOf(grid);
    OwnCells starts(grid, file, "start");
    OwnCells goals(grid, file, "goal");
    for (const ScenRow& row : scen.rows) {
        if (row.mapColumns != grid.columns() || row.mapRows != grid.rows())
            throw InputError(file, linePlace(row.line),
                             QStringLiteral("this row is for a map %1 wide and %2 high, but the map is %3 "
                                            "wide and %4 high")
                                 .arg(row.mapColumns)
                                 .arg(row.mapRows)
                                 .arg(grid.columns())
                                 .arg(grid.rows()));
        const CellId start = starts.take(row.start.row, row.start.column, row.line);
        const CellId goal = goals.take(row.goal.row, row.goal.column, row.line);
        if (regions[indexOf(start)] != regions[indexOf(goal)])
            throw InputError(file, linePlace(row.line),
                             QStringLiteral("walls part the start at %1 from the goal at %2")
                                 .arg(grid.nameOf(start), grid.nameOf(goal)));
        addRobot(layout, group, start, goal);
    }
}

} // namespace

Schema benchmarkProperties()
{
    const auto lifelong = [](const Property& property) { return property.shownIf("kind", {"lifelong"}); };
    return {prop::group(
        "benchmark",
        {prop::choice("kind", {"none", "lifelong", "one_shot"},
                      "lifelong: League of Robot Runners, with a stream of tasks. one_shot: Moving AI, with "
                      "one goal for each robot."),
         prop::integer("robots", 0, "How many of the file's robots to use, from the top. 0 is all.")
             .atLeast(0)
             .shownIf("kind", {"lifelong", "one_shot"}),
         prop::file("scen_file", "The .scen file of starts and goals.").shownIf("kind", {"one_shot"}),
         lifelong(prop::file("agents_file", "The .agents file of starts.")),
         lifelong(prop::file("tasks_file", "The .tasks file.")),
         lifelong(prop::choice("assignment", {"pool", "roundrobin", "roundrobin_fixed", "greedy"},
                               "pool: the assigner chooses among the revealed tasks, as in 2024. The others "
                               "deal the tasks to the robots, as in 2023.")),
         lifelong(
             prop::number("revealed_per_robot", 1.5, {},
                          "Unfinished tasks that are known, for each robot. A dealt queue rounds it down.")
                 .within(0.001, 1000))},
        "A public benchmark problem, which brings its own robots and tasks.")};
}

std::unique_ptr<Benchmark> openBenchmark(const Settings& world, Layout& layout, WorldContext& context)
{
    const Settings group = world.group("benchmark");
    const QString kind = group.text("kind");
    if (kind == "none")
        return nullptr;
    if (!layout.robots.empty())
        throw InputError(group.problem(
            "kind", QStringLiteral("a benchmark brings its own robots: remove %1, or set this to none")
                        .arg(layout.robots.front().item.section('#', 0, 0))));
    if (kind == "lifelong")
        return openLifelong(group, layout, context.services());
    addOneShotRobots(group, layout);
    return std::make_unique<OneShot>(layout, context);
}

} // namespace simwright::warehouse
