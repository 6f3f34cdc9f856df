#include "Floor.h"
#include "tests/support/Suite.h"

#include <algorithm>
#include <map>

using namespace simwright;
using namespace simwright::warehouse;
using namespace simwright::testing;

namespace {

const QString planner = "fleet_planner";
constexpr MoveRules contest{};
constexpr MoveRules realRobots{.allowsRings = false};
constexpr MoveRules fourWay{.turnsTakeAStep = false};
constexpr MoveRules fourWayWithoutRings{.turnsTakeAStep = false, .allowsRings = false};

/// By breadth-first search over cells and headings: the fewest actions to each cell that can be reached.
std::map<CellId, int> fewestActions(const Grid& grid, CellId start, Heading facing = Heading::East)
{
    std::map<std::pair<CellId, Heading>, int> actions{{{start, facing}, 0}};
    std::vector<std::pair<CellId, Heading>> queue{{start, facing}};
    std::map<CellId, int> byCell;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [cell, heading] = queue[next];
        const int count = actions[queue[next]];
        byCell.emplace(cell, count);
        for (const auto& state :
             {std::pair(grid.after(cell, heading), heading), std::pair(cell, turned(heading, 1)),
              std::pair(cell, turned(heading, -1))}) {
            if (state.first != CellId::None && actions.emplace(state, count + 1).second)
                queue.push_back(state);
        }
    }
    return byCell;
}

/// A random floor whose free cells all connect.
Grid connectedGrid(Random& random, int side, double wallShare)
{
    while (true) {
        Grid grid = randomGrid(random, side, side, wallShare, 0);
        const std::map<CellId, int> part = fewestActions(grid, shuffledCells(grid, random).front());
        if (part.size() * 2 < grid.size())
            continue;
        for (std::size_t i = 0; i < grid.size(); ++i)
            grid.setBlocked(static_cast<CellId>(i), !part.contains(static_cast<CellId>(i)));
        return grid;
    }
}

/// -1 if the first robot is not on its goal by then.
int stepsToGoal(Floor& floor, int mostSteps)
{
    for (int steps = 0; steps <= mostSteps; ++steps, floor.step()) {
        if (floor.robots[0].cell == floor.robots[0].goal)
            return steps;
    }
    return -1;
}

struct Shift {
    int goalsReached = 0;
    int longestTrip = 0;
    std::vector<CellId> lastCells;
};

/// Each robot gets a random new goal whenever it reaches one.
Shift work(Floor& floor, std::size_t robots, int steps, Random& random)
{
    const std::vector<CellId> cells = shuffledCells(floor.grid, random);
    for (std::size_t i = 0; i < robots; ++i)
        floor.addRobot(cells[i], cells[random.below(cells.size())]);
    Shift shift;
    std::vector<int> setOutIn(robots);
    for (int step = 1; step <= steps; ++step) {
        floor.step();
        for (std::size_t i = 0; i < robots; ++i) {
            shift.longestTrip = std::max(shift.longestTrip, step - setOutIn[i]);
            if (Traveller& robot = floor.robots[i]; robot.cell == robot.goal) {
                robot.goal = cells[random.below(cells.size())];
                setOutIn[i] = step;
                ++shift.goalsReached;
            }
        }
    }
    for (const Traveller& robot : floor.robots)
        shift.lastCells.push_back(robot.cell);
    return shift;
}

/// Shelves of one cell by three between aisles one cell wide.
Grid narrowAisles(int shelfRows, int shelfColumns)
{
    Grid grid(2 * shelfRows + 1, 4 * shelfColumns + 1);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const auto cell = static_cast<CellId>(i);
        grid.setBlocked(cell, grid.rowOf(cell) % 2 == 1 && grid.columnOf(cell) % 4 != 0);
    }
    return grid;
}

} // namespace

class FleetTest : public QObject {
    Q_OBJECT

private slots:
    void aLoneRobotNeedsTheFewestActions()
    {
        Random random(1, "alone");
        int trips = 0;
        for (int round = 0; round < 200; ++round) {
            const Grid grid = randomGrid(random, 12, 12, 0.25, 0.1);
            const std::vector<CellId> cells = shuffledCells(grid, random);
            const std::map<CellId, int> fewest = fewestActions(grid, cells[0]);
            Floor floor(grid, planner, contest, {{"congestion_weight", 0}});
            floor.addRobot(cells[0], cells[1]);
            QCOMPARE(stepsToGoal(floor, 80), fewest.contains(cells[1]) ? fewest.at(cells[1]) : -1);
            trips += fewest.contains(cells[1]) ? 1 : 0;
        }
        QVERIFY(trips > 100 && trips < 200);
    }

    void goalsThatShareAFieldAreReachedWithLittleLoss()
    {
        Random random(2, "landmarks");
        const Grid grid = connectedGrid(random, 90, 0.15);
        int taken = 0;
        int fewest = 0;
        for (int round = 0; round < 12; ++round) {
            const std::vector<CellId> cells = shuffledCells(grid, random);
            // Room for about one field in twenty.
            Floor floor(grid, planner, contest, {{"memory_mb", 24}});
            floor.addRobot(cells[0], cells[1]);
            const int steps = stepsToGoal(floor, 400);
            QVERIFY(steps >= 0);
            taken += steps;
            fewest += fewestActions(grid, cells[0]).at(cells[1]);
        }
        QVERIFY2(taken <= 1.05 * fewest, qPrintable(QString("%1 for %2").arg(taken).arg(fewest)));
    }

    /// The floor's referee throws at an illegal step.
    void noStepBreaksTheRulesWhateverHappens()
    {
        Random random(3, "havoc");
        int moves = 0;
        for (int round = 0; round < 120; ++round) {
            const MoveRules rules = std::array{contest, realRobots, fourWay, fourWayWithoutRings}[round % 4];
            const QJsonObject settings{
                {"horizon", rules.turnsTakeAStep ? 3 + round / 4 % 3 : 1 + round / 4 % 2}};
            Floor floor(randomGrid(random, 7, 7, random.uniform(0, 0.3), 0.1), planner, rules, settings,
                        round);
            const std::vector<CellId> cells = shuffledCells(floor.grid, random);
            const auto anyCell = [&] { return cells[random.below(cells.size())]; };
            for (std::size_t i = 0, robots = 1 + random.below(cells.size()); i < robots; ++i)
                floor.addRobot(cells[i], anyCell());

            for (int step = 0; step < 50; ++step) {
                for (Traveller& robot : floor.robots) {
                    robot.heldFor = random.chance(0.04) ? static_cast<int>(random.below(12))
                                                        : std::max(robot.heldFor - 1, 0);
                    if (random.chance(0.05) || robot.cell == robot.goal) {
                        robot.goal = random.chance(0.2) ? CellId::None : anyCell();
                        robot.nextGoal = random.chance(0.5) ? CellId::None : anyCell();
                        robot.isIdle = random.chance(0.3);
                        robot.slack = random.uniform(-40, 40);
                    }
                }
                if (random.chance(0.2))
                    floor.blocked = {anyCell(), anyCell()};
                const std::vector<Traveller> before = floor.robots;
                floor.step();
                for (std::size_t i = 0; i < before.size(); ++i)
                    moves += before[i].cell != floor.robots[i].cell ? 1 : 0;
                // Continuous motion may take moves back.
                if (random.chance(0.1))
                    floor.robots = before;
            }
        }
        QVERIFY(moves > 10'000);
    }

    void noRobotIsLeftBehindAmongDeadEnds()
    {
        Random random(4, "dead ends");
        for (int round = 0; round < 48; ++round) {
            Floor floor(connectedGrid(random, 16, 0.24), planner, round % 2 == 0 ? contest : realRobots, {},
                        round);
            const Shift shift = work(floor, 20, 600, random);
            // Most floors stay under 100. Those with one long corridor between their halves have queues.
            QVERIFY2(shift.longestTrip < 400,
                     qPrintable(QString("%1 in round %2").arg(shift.longestTrip).arg(round)));
        }
    }

    void robotsEnterADeadEndAisleOneAtATime()
    {
        const QString hall = ".......######";
        const Grid grid = drawnGrid({hall, hall, hall, ".............", hall, hall, hall});
        Floor floor(grid, planner, realRobots);
        for (int row = 0; row < 6; ++row)
            floor.addRobot(grid.cellAt(row, 0), grid.cellAt(3, 12 - row % 3));
        int visits = 0;
        for (int step = 0; step < 150; ++step) {
            floor.step();
            int inside = 0;
            for (int row = 0; Traveller & robot : floor.robots) {
                inside += grid.columnOf(robot.cell) > 7 ? 1 : 0;
                if (robot.cell == robot.goal && grid.columnOf(robot.cell) > 0) {
                    robot.goal = grid.cellAt(row, 0);
                    ++visits;
                }
                ++row;
            }
            QVERIFY(inside <= 1);
        }
        QCOMPARE(visits, 6);
    }

    void idleRobotsLeaveTheDeadEndThatHoldsAGoal()
    {
        const Grid grid = drawnGrid({"...#####", "........", "...#####"});
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            Floor floor(grid, planner, realRobots, {}, seed);
            floor.addRobot(grid.cellAt(1, 0), grid.cellAt(1, 7));
            for (const int column : {5, 6})
                floor.robots.push_back(
                    {.cell = grid.cellAt(1, column), .goal = grid.cellAt(1, column), .isIdle = true});
            QVERIFY2(stepsToGoal(floor, 150) > 0, qPrintable(QString::number(seed)));
        }
    }

    void twoRobotsPassEachOtherAtTheEndOfACorridor()
    {
        const Grid grid = drawnGrid({"..########..", "............"});
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Floor floor(grid, planner, realRobots, {}, seed);
            floor.robots = {{grid.cellAt(1, 4), Heading::East, grid.cellAt(0, 11)},
                            {grid.cellAt(1, 7), Heading::West, grid.cellAt(0, 0)}};
            QVERIFY(floor.solve(60));
        }
    }

    void aRobotGoesRoundWhatStaysInItsWay_data()
    {
        QTest::addColumn<bool>("isRobot");
        QTest::newRow("a blocked cell") << false;
        QTest::newRow("a robot that is held") << true;
    }

    void aRobotGoesRoundWhatStaysInItsWay()
    {
        QFETCH(bool, isRobot);
        const QString open(40, '.');
        const Grid grid = drawnGrid({open, "." + QString(38, '#') + ".", open});
        Floor floor(grid, planner, realRobots);
        floor.addRobot(grid.cellAt(0, 17), grid.cellAt(0, 23));
        if (isRobot)
            floor.robots.push_back({.cell = grid.cellAt(0, 20), .heldFor = 1000});
        else
            floor.blocked = {grid.cellAt(0, 20)};
        QVERIFY(stepsToGoal(floor, 130) > 70);
    }

    void theRobotThatIsShortOfTimeCrossesFirst()
    {
        const Grid grid =
            drawnGrid({".......", ".##.##.", ".##.##.", ".......", ".##.##.", ".##.##.", "......."});
        for (const std::size_t hurried : {0, 1}) {
            Floor floor(grid, planner, realRobots);
            floor.robots = {{grid.cellAt(3, 0), Heading::East, grid.cellAt(3, 6)},
                            {grid.cellAt(0, 3), Heading::South, grid.cellAt(6, 3)}};
            floor.robots[hurried].slack = 2;
            for (int step = 0; step < 6; ++step)
                floor.step();
            QCOMPARE(floor.robots[hurried].cell, floor.robots[hurried].goal);
            QVERIFY(floor.robots[1 - hurried].cell != floor.robots[1 - hurried].goal);
        }
    }

    void lanesRaiseThroughputInNarrowAisles()
    {
        const auto goalsWith = [](double laneWeight) {
            Random random(5, "aisles");
            Floor floor(narrowAisles(8, 10), planner, contest, {{"lane_weight", laneWeight}});
            return work(floor, 90, 300, random).goalsReached;
        };
        QVERIFY(goalsWith(1) > 1.15 * goalsWith(0));
    }

    void ofTwoEqualAislesItTakesTheOneWhereNobodyHasStood()
    {
        const Grid grid = drawnGrid({"#............#", "..##########..", "#............#"});
        const auto aislesAvoidedWith = [&](double congestionWeight) {
            int avoided = 0;
            for (const int row : {0, 2}) {
                Floor floor(grid, planner, contest,
                            {{"lane_weight", 0}, {"congestion_weight", congestionWeight}});
                floor.addRobot(grid.cellAt(1, 0), CellId::None);
                floor.robots.push_back({.cell = grid.cellAt(row, 8), .heldFor = 1});
                for (int step = 0; step < 100; ++step)
                    floor.step();
                floor.robots[0].goal = grid.cellAt(1, 13);
                avoided += stepsToGoal(floor, 19) > 0 ? 1 : 0;
            }
            return avoided;
        };
        QCOMPARE(aislesAvoidedWith(0), 1);
        QCOMPARE(aislesAvoidedWith(1), 2);
    }

    void aSeedRepeatsExactly()
    {
        const auto cellsWith = [](std::uint64_t seed) {
            Random random(6, "repeat");
            Floor floor(narrowAisles(4, 4), planner, contest, {}, seed);
            return work(floor, 30, 100, random).lastCells;
        };
        QVERIFY(cellsWith(1) == cellsWith(1));
        QVERIFY(cellsWith(1) != cellsWith(2));
    }

    void aHorizonTooShortToTurnRoundIsRefused()
    {
        QVERIFY_THROWS_EXCEPTION(InputError, Floor(narrowAisles(1, 1), planner, contest, {{"horizon", 2}}));
    }
};

SIMWRIGHT_SUITE(FleetTest)
#include "FleetTest.moc"
