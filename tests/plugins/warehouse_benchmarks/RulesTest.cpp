#include "tests/support/Suite.h"
#include "tests/support/paths/PathProblem.h"

#include <warehouse/benchmark/ShortestWay.h>
#include <warehouse/drive/CollisionCount.h>
#include <warehouse/drive/PlanCheck.h>

#include <algorithm>

using namespace simwright;
using namespace simwright::warehouse;

namespace {

constexpr MoveRules fourWay{.turnsTakeAStep = false};

PlanCheck checkOf(const Grid& grid, const MoveRules& rules)
{
    return {grid, rules, {"planner", "mine", nullptr}, {"r0", "r1", "r2", "r3", "r4", "r5"}};
}

QString refusalOf(PlanCheck& check, std::vector<Traveller>& robots, const std::vector<Action>& actions,
                  const std::vector<CellId>& blocked = {})
{
    try {
        check.apply(robots, actions, blocked);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

/// Pair by pair, for robots on an open floor.
bool breaksTheRules(const std::vector<CellId>& from, const std::vector<CellId>& to)
{
    for (std::size_t a = 0; a < to.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (to[a] == to[b] || (to[a] == from[b] && to[b] == from[a]))
                return true;
        }
    }
    return false;
}

/// Some set of movers ends on the very cells that it began on.
bool holdsARing(const std::vector<CellId>& from, const std::vector<CellId>& to)
{
    for (unsigned set = 1; set < 1U << to.size(); ++set) {
        unsigned left = 0;
        unsigned entered = 0;
        for (std::size_t robot = 0; robot < to.size(); ++robot) {
            if ((set >> robot & 1U) != 0 && from[robot] != to[robot]) {
                left |= 1U << indexOf(from[robot]);
                entered |= 1U << indexOf(to[robot]);
            }
        }
        if (left != 0 && left == entered)
            return true;
    }
    return false;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void refusalsNameRobotsAndCells()
    {
        Grid grid(2, 4);
        grid.setBlocked(CellId{4}, true);
        grid.setLane(CellId{2}, Heading::West);
        const auto refusal = [&](const std::vector<Action>& actions, const MoveRules& rules = fourWay,
                                 int heldFor = 0) {
            std::vector<Traveller> robots{{.cell = CellId{0}, .heldFor = heldFor}, {.cell = CellId{1}}};
            PlanCheck check = checkOf(grid, rules);
            return refusalOf(check, robots, actions, {CellId{5}});
        };
        using enum Action;
        QCOMPARE(refusal({East, Wait}), "strategy planner (mine): r0 and r1 would share row 0, column 1");
        VERIFY_CONTAINS(refusal({East, West}), "r0 and r1 would swap row 0, column 0 and row 0, column 1");
        VERIFY_CONTAINS(refusal({South, Wait}), "r0 would enter a wall at row 1, column 0");
        VERIFY_CONTAINS(refusal({West, Wait}), "r0 would leave the map at row 0, column 0");
        VERIFY_CONTAINS(refusal({Wait, East}), "r1 would go against a one-way lane at row 0, column 2");
        VERIFY_CONTAINS(refusal({Wait, South}), "r1 would enter a blocked cell at row 1, column 1");
        VERIFY_CONTAINS(refusal({TurnLeft, Wait}), "may only make four-way moves");
        VERIFY_CONTAINS(refusal({East, Wait}, {}), "may only go forward, turn or wait");
        VERIFY_CONTAINS(refusal({TurnLeft, Wait}, {}, 1), "r0 at row 0, column 0 is held");
        VERIFY_CONTAINS(refusal({static_cast<Action>(99), Wait}), "does not exist");
        QCOMPARE(refusal({Wait, TurnLeft}, {}, 1), "");
    }

    void turnsAndForwardMovesFollowTheHeading()
    {
        const Grid grid(2, 2);
        PlanCheck check = checkOf(grid, {});
        std::vector<Traveller> robots{{.cell = CellId{0}}};
        for (const Action action : {Action::TurnRight, Action::Forward, Action::TurnLeft, Action::Forward})
            QCOMPARE(refusalOf(check, robots, {action}), "");
        QCOMPARE(robots[0].cell, CellId{3});
        QCOMPARE(robots[0].heading, Heading::East);
    }

    void checksAgreeWithBruteForce_data()
    {
        QTest::addColumn<bool>("allowsRings");
        QTest::newRow("rings") << true;
        QTest::newRow("no rings") << false;
    }

    void checksAgreeWithBruteForce()
    {
        QFETCH(bool, allowsRings);
        const Grid grid(2, 3);
        PlanCheck check = checkOf(grid, {.turnsTakeAStep = false, .allowsRings = allowsRings});
        CollisionCount collisions(grid.size());
        Random random(1, "moves");
        std::vector<CellId> from{CellId{0}, CellId{1}, CellId{2}, CellId{3}, CellId{4}};
        std::vector<Traveller> robots;
        for (const CellId cell : from)
            robots.push_back({.cell = cell});

        int rings = 0;
        for (int step = 0; step < 20'000; ++step) {
            std::vector<Action> actions;
            std::vector<CellId> to;
            for (const CellId cell : from) {
                const Heading move = headings[random.below(4)];
                const bool moves = grid.beside(cell, move) != CellId::None;
                actions.push_back(moves ? moveTowards(move) : Action::Wait);
                to.push_back(moves ? grid.beside(cell, move) : cell);
            }
            const bool collides = breaksTheRules(from, to);
            const std::size_t countBefore = collisions.total();
            collisions.addStep(from, to);
            QCOMPARE(collisions.total() > countBefore, collides);

            const bool isRing = !collides && holdsARing(from, to);
            const bool isLegal = !collides && (allowsRings || !isRing);
            rings += isRing;
            QCOMPARE(refusalOf(check, robots, actions).isEmpty(), isLegal);
            from = isLegal ? to : from;
            QVERIFY(std::ranges::equal(robots, from, {}, &Traveller::cell));
        }
        QVERIFY(rings > 10);
    }

    void shortestWaysAgreeWithBreadthFirstSearch()
    {
        Random random(2, "maps");
        int unreachable = 0;
        for (int map = 0; map < 50; ++map) {
            Grid grid(9, 14);
            testing::PathProblem problem;
            problem.columns = grid.columns();
            std::vector<int> free;
            for (int cell = 0; cell < std::ssize(grid); ++cell) {
                problem.isWall.push_back(random.chance(0.3));
                grid.setBlocked(static_cast<CellId>(cell), problem.isWall.back());
                if (!problem.isWall.back())
                    free.push_back(cell);
            }
            ShortestWay way(grid);
            const std::vector<int> regions = regionsOf(grid);
            for (int pair = 0; pair < 20; ++pair) {
                const int from = free[random.below(free.size())];
                const int to = free[random.below(free.size())];
                problem.starts = {from};
                problem.goals = {to};
                const qint64 expected = lowerBoundOf(problem);
                QCOMPARE(way.moves(static_cast<CellId>(from), static_cast<CellId>(to)).value_or(-1),
                         expected);
                QCOMPARE(regions[from] == regions[to], expected >= 0);
                unreachable += expected < 0;
            }
        }
        QVERIFY(unreachable > 10);
    }
};

SIMWRIGHT_SUITE(RulesTest)
#include "RulesTest.moc"
