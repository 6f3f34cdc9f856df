#include "Floor.h"
#include "ScenFile.h"
#include "tests/support/Suite.h"

#include <algorithm>
#include <numbers>
#include <set>
#include <tuple>

using namespace simwright;
using namespace simwright::warehouse;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

constexpr MoveRules oneShot{.turnsTakeAStep = false, .isOneShot = true};

/// Directions count eighths of a turn from east.
CellId moved(const Grid& grid, CellId cell, int direction)
{
    const Heading heading = headings[direction / 2];
    return direction % 2 ? grid.afterDiagonal(cell, heading, turned(heading, 1)) : grid.after(cell, heading);
}

struct Cost {
    int straights = 0;
    int diagonals = 0;
    int turns = 0;

    double length() const { return straights + diagonals * std::numbers::sqrt2; }
    Cost after(int previous, int direction) const
    {
        return {straights + 1 - direction % 2, diagonals + direction % 2,
                turns + (previous >= 0 && previous != direction)};
    }
    auto operator<=>(const Cost& other) const
    {
        return std::pair(length(), turns) <=> std::pair(other.length(), other.turns);
    }
};

/// Dijkstra over cells and directions of arrival.
std::optional<Cost> leastCost(const Grid& grid, CellId from, CellId goal, bool diagonals)
{
    std::set<std::tuple<Cost, CellId, int>> open{{Cost{}, from, -1}};
    std::set<std::pair<CellId, int>> closed;
    while (!open.empty()) {
        const auto [cost, cell, previous] = open.extract(open.begin()).value();
        if (cell == goal)
            return cost;
        if (!closed.emplace(cell, previous).second)
            continue;
        for (int direction = 0; direction < 8; direction += diagonals ? 1 : 2) {
            if (const CellId next = moved(grid, cell, direction); next != CellId::None)
                open.emplace(cost.after(previous, direction), next, direction);
        }
    }
    return std::nullopt;
}

/// Empty if a move is illegal.
std::optional<Cost> costOf(const Grid& grid, CellId cell, const std::vector<CellId>& route)
{
    Cost cost;
    int previous = -1;
    for (const CellId next : route) {
        int direction = 0;
        while (direction < 8 && moved(grid, cell, direction) != next)
            ++direction;
        if (direction == 8)
            return std::nullopt;
        cost = cost.after(previous, direction);
        previous = direction;
        cell = next;
    }
    return cost;
}

/// Tenths of a second until the robot goes round, or 1000.
int ticksWaited(Router& router, RobotId robot)
{
    int ticks = 0;
    while (ticks < 1000 && router.react({robot, ticks * 100ms, 0}) == Reaction::Wait)
        ++ticks;
    return ticks;
}

} // namespace

class AStarTest : public QObject {
    Q_OBJECT

private slots:
    void matchesEveryPublishedLength()
    {
        REQUIRE_DATA(folder, "warehouse/movingai");
        int compared = 0;
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.scen"})) {
            const ScenFile scen(file.filePath());
            Floor floor(scen.grid, "astar_planner", {});
            for (const ScenFile::Row& row : scen.rows) {
                if (row.length == 0)
                    continue;
                const std::vector<CellId> route = floor.router().route({RobotId{0}, row.start, row.goal});
                QVERIFY(!route.empty() && route.back() == row.goal);
                COMPARE_NEAR(costOf(scen.grid, row.start, route).value().length(), row.length, 1e-6);
                COMPARE_NEAR(floor.rows.back()["length_cells"], row.length, 1e-6);
                ++compared;
            }
        }
        QVERIFY(compared > 0);
        qInfo("%d rows match", compared);
    }

    void matchesDijkstraInLengthAndTurns()
    {
        Random random(1, "maps");
        int routes = 0;
        int refusals = 0;
        for (int round = 0; round < 600; ++round) {
            const QString heuristic = QStringList{"octile", "euclidean", "manhattan"}[round % 3];
            const bool diagonals = round % 4 != 0;
            Floor floor(randomGrid(random, 11, 14, random.uniform(0, 0.3), random.uniform(0, 0.3)),
                        "astar_planner", {}, {{"heuristic", heuristic}, {"diagonals", diagonals}});
            // Several requests, so that one search is seen to leave nothing behind for the next.
            for (int request = 0; request < 3; ++request) {
                const std::vector<CellId> cells = shuffledCells(floor.grid, random);
                const std::span blocked = std::span(cells).subspan(2, random.below(10));
                Grid walled = floor.grid;
                for (const CellId cell : blocked)
                    walled.setBlocked(cell, true);
                const std::optional<Cost> best = leastCost(walled, cells[0], cells[1], diagonals);
                const std::vector<CellId> route =
                    floor.router().route({RobotId{0}, cells[0], cells[1], blocked});
                QCOMPARE(route.empty(), !best);
                ++(best ? routes : refusals);
                if (!best) {
                    QVERIFY(isNoReturn(floor.rows.back()["length_cells"]));
                    continue;
                }
                const std::optional<Cost> cost = costOf(walled, cells[0], route);
                QVERIFY(cost && route.back() == cells[1] && (diagonals || cost->diagonals == 0));
                COMPARE_NEAR(floor.rows.back()["length_cells"], cost->length(), 1e-9);
                if (heuristic != "manhattan" || !diagonals) {
                    COMPARE_NEAR(cost->length(), best->length(), 1e-9);
                    QCOMPARE(cost->turns, best->turns);
                }
            }
        }
        QVERIFY(routes > 1000 && refusals > 50);
    }

    void strongerHeuristicsExpandFewerCells()
    {
        const auto expanded = [](const QString& heuristic) {
            Random random(2, "map");
            Floor floor(randomGrid(random, 60, 60, 0.1, 0), "astar_planner", {}, {{"heuristic", heuristic}});
            const std::vector<CellId> cells = shuffledCells(floor.grid, random);
            double sum = 0;
            for (std::size_t i = 0; i < 20; ++i) {
                floor.router().route({RobotId{0}, cells[i], cells[i + 1]});
                sum += floor.rows.back()["cells_expanded"];
            }
            return sum;
        };
        QVERIFY(expanded("manhattan") < expanded("octile"));
        QVERIFY(expanded("octile") < expanded("euclidean"));
    }

    void robotsWaitForDifferentTimes()
    {
        const auto waits = [](std::uint64_t seed) {
            Floor floor(Grid(2, 2), "astar_planner", {}, {{"wait_s", 2}}, seed);
            std::vector<int> ticks;
            for (std::uint32_t robot = 0; robot < 20; ++robot)
                ticks.push_back(ticksWaited(floor.router(), RobotId{robot}));
            return ticks;
        };
        const std::vector<int> ticks = waits(1);
        QVERIFY(std::ranges::min(ticks) >= 10 && std::ranges::max(ticks) <= 30);
        QVERIFY(std::set(ticks.begin(), ticks.end()).size() >= 8);
        QCOMPARE(waits(1), ticks);
        QVERIFY(waits(2) != ticks);
        Floor patient(Grid(2, 2), "astar_planner", {}, {{"go_round", false}});
        QCOMPARE(ticksWaited(patient.router(), RobotId{0}), 1000);
    }

    void gridStepsAreLegalUnderAllRules()
    {
        Random random(3, "traffic");
        for (int round = 0; round < 40; ++round) {
            const MoveRules rules{(round & 1) != 0, (round & 2) != 0, (round & 4) != 0};
            Floor floor(randomGrid(random, 10, 10, 0.1, 0.05), "astar_planner", rules);
            const std::vector<CellId> cells = shuffledCells(floor.grid, random);
            for (std::size_t i = 0; i < 20; ++i)
                floor.addRobot(cells[i], i < 3 ? CellId::None : cells[i + 10]);
            int arrivals = 0;
            for (int step = 0; step < 150; ++step) {
                if (step % 10 == 0)
                    floor.blocked = {cells[random.below(cells.size())], cells[random.below(cells.size())]};
                for (Traveller& robot : floor.robots) {
                    robot.heldFor = random.chance(0.1);
                    if (robot.cell == robot.goal) {
                        robot.goal = cells[random.below(cells.size())];
                        ++arrivals;
                    }
                }
                floor.step();
            }
            QVERIFY2(arrivals > 17, qPrintable(QString::number(arrivals)));
        }
    }

    void robotsThatMeetGetPast()
    {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            for (const int gap : {1, 6, 7}) {
                Floor floor(Grid(2, 8), "astar_planner", {.turnsTakeAStep = seed % 2 == 0}, {}, seed);
                floor.addRobot(floor.grid.cellAt(0, 0), floor.grid.cellAt(0, gap));
                floor.addRobot(floor.grid.cellAt(0, gap), floor.grid.cellAt(0, 0));
                QVERIFY(floor.solve(200));
            }
        }
    }

    void aRobotRemembersTheParkedOnesItHasMet()
    {
        // The two shorter aisles are shut, and neither can be seen from the other.
        Floor floor(drawnGrid({".........", ".#######.", ".#######.", ".........", ".#######.", ".#######.",
                               "........."}),
                    "astar_planner", oneShot);
        floor.addRobot(floor.grid.cellAt(0, 0), floor.grid.cellAt(0, 8));
        for (const int row : {0, 3})
            floor.addRobot(floor.grid.cellAt(row, 4), floor.grid.cellAt(row, 4));
        QVERIFY(floor.solve(50));
    }

    void aQueueMovesAsOne()
    {
        Floor floor(Grid(1, 8), "astar_planner", oneShot);
        for (int column = 0; column < 3; ++column)
            floor.addRobot(floor.grid.cellAt(0, column), floor.grid.cellAt(0, column + 5));
        QVERIFY(floor.solve(5));
    }

    void aOneShotRunListsTheEightWayLengthFirst()
    {
        Floor floor(Grid(4, 6), "astar_planner", oneShot);
        floor.addRobot(floor.grid.cellAt(0, 1), floor.grid.cellAt(3, 5));
        QVERIFY(floor.solve(7));
        QCOMPARE(floor.rows.size(), 2u);
        const QMap<QString, double>& row = floor.rows[0];
        QCOMPARE((QList{row["from_row"], row["from_column"], row["goal_row"], row["goal_column"],
                        row["diagonals"]}),
                 (QList<double>{0, 1, 3, 5, 1}));
        COMPARE_NEAR(row["length_cells"], 1 + 3 * std::numbers::sqrt2, 1e-12);
        QCOMPARE(floor.rows[1]["length_cells"], 7);
    }
};

SIMWRIGHT_SUITE(AStarTest)
#include "AStarTest.moc"
