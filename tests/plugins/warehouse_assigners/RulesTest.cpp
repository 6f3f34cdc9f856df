#include "FakeBoard.h"
#include "strategies/assigning/Matching.h"
#include "strategies/assigning/NearbyCells.h"
#include "strategies/assigning/Triage.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <bit>
#include <numeric>

using namespace simwright;
using namespace simwright::warehouse;
using namespace simwright::testing;

namespace {

using Taken = std::vector<int>;

const QStringList corridor{QString(60, '.')};

double cheapestByTrial(const Offers& offers, double costOfNone, std::size_t row = 0, unsigned used = 0)
{
    if (row == offers.size())
        return 0;
    double least = costOfNone + cheapestByTrial(offers, costOfNone, row + 1, used);
    for (const auto& [column, cost] : offers[row]) {
        if ((used >> column & 1) == 0)
            least = std::min(least, cost + cheapestByTrial(offers, costOfNone, row + 1, used | 1U << column));
    }
    return least;
}

CellId anyFreeCell(const Grid& grid, Random& random)
{
    while (true) {
        if (const auto cell = static_cast<CellId>(random.below(grid.size())); grid.isFree(cell))
            return cell;
    }
}

/// The moves of all robots to their items.
int travelOn(FakeBoard& board)
{
    int moves = 0;
    for (const Worker& robot : board.workers)
        moves +=
            robot.task == TaskId::None ? 1000 : board.distance(robot.cell, board.task(robot.task).stops[0]);
    return moves;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void matchingIsAsCheapAsTryingAll()
    {
        Random random(1, "matching");
        for (int round = 0; round < 1500; ++round) {
            const std::size_t columns = 1 + random.below(6);
            Offers offers(1 + random.below(6));
            const double density = random.uniform(0.2, 1.3);
            for (std::vector<Offer>& row : offers) {
                for (std::size_t column = 0; column < columns; ++column) {
                    if (const double cost = random.uniform(-9, 9); random.chance(density))
                        row.push_back({column, round % 2 == 0 ? cost : std::round(cost / 3)});
                }
            }
            const double costOfNone = random.uniform(0, 30);
            const auto matches = cheapestMatching(offers, columns, costOfNone);
            double sum = 0;
            for (std::size_t row = 0; row < offers.size(); ++row) {
                QVERIFY(!matches[row] || std::ranges::count(matches, matches[row]) == 1);
                sum += matches[row] ? std::ranges::find(offers[row], *matches[row], &Offer::column)->cost
                                    : costOfNone;
            }
            COMPARE_NEAR(sum, cheapestByTrial(offers, costOfNone), 1e-9);
        }
    }

    void nearbyCellsAreThoseOfAFullSort()
    {
        Random random(2, "nearby");
        for (int round = 0; round < 300; ++round) {
            const Grid grid(1 + static_cast<int>(random.below(40)), 1 + static_cast<int>(random.below(70)));
            std::vector<CellId> cells(random.below(120));
            std::ranges::generate(cells, [&] { return anyFreeCell(grid, random); });
            const CellId from = anyFreeCell(grid, random);
            const std::size_t count = 1 + random.below(10);
            std::vector<std::size_t> expected(cells.size());
            std::iota(expected.begin(), expected.end(), 0);
            std::ranges::stable_sort(expected, {}, [&](std::size_t i) {
                return std::abs(grid.rowOf(cells[i]) - grid.rowOf(from)) +
                       std::abs(grid.columnOf(cells[i]) - grid.columnOf(from));
            });
            expected.resize(std::min(count, cells.size()));
            QVERIFY(std::ranges::is_permutation(NearbyCells(grid, cells).nearest(from, count), expected));
        }
    }

    void triageGivesUpAsFewAsTryingAll()
    {
        constexpr double capacity = 2;
        Random random(6, "triage");
        for (int round = 0; round < 500; ++round) {
            std::vector<Demand> demands(1 + random.below(8));
            for (Demand& demand : demands)
                demand = {random.uniform(0, 20), random.uniform(1, 15)};
            const auto fits = [&](unsigned givenUp) {
                for (std::size_t last = 0; last < demands.size(); ++last) {
                    double load = 0;
                    for (std::size_t i = 0; i < demands.size(); ++i) {
                        if ((givenUp >> i & 1) == 0 && demands[i].due <= demands[last].due)
                            load += demands[i].load;
                    }
                    if (load > capacity * demands[last].due)
                        return false;
                }
                return true;
            };
            const std::vector<bool> isGivenUp = triage(demands, capacity);
            unsigned chosen = 0;
            for (std::size_t i = 0; i < demands.size(); ++i)
                chosen |= isGivenUp[i] ? 1U << i : 0;
            QVERIFY(fits(chosen));
            for (unsigned other = 0; other < 1U << demands.size(); ++other)
                QVERIFY(std::popcount(other) >= std::popcount(chosen) || !fits(other));
        }
    }

    void perOrderKeepsAnOrderWithItsRobot()
    {
        FakeBoard board(corridor, "per_order_assigner");
        board.addRobot(board.at(0, 50));
        board.addRobot(board.at(0, 0));
        for (const int order : {0, 0, 1, 2, 2, 3})
            board.addTask(order, board.at(0, 1 + 9 * order), board.at(0, 5));
        QCOMPARE(board.consult(), Taken({0, 2}));
        board.setDown(0);
        board.workers[0].isAvailable = false;
        board.setDown(1);
        // The first robot charges, and its second item waits for it.
        QCOMPARE(board.consult(), Taken({-1, 3}));
        board.workers[0].isAvailable = true;
        QCOMPARE(board.consult(), Taken({1, 3}));
        board.setDown(0);
        QCOMPARE(board.consult(), Taken({5, 3}));
        board.setDown(1);
        QCOMPARE(board.consult(), Taken({5, 4}));
    }

    void relayHandsOverAtTheBestDropCell()
    {
        FakeBoard board({"....DD....", "..........", "D........."}, "relay_assigner");
        for (const int column : {0, 1, 2})
            board.addRobot(board.at(1, column));
        for (int i = 0; i < 3; ++i)
            board.addTask(0, board.at(0, 2), board.at(0, 9));
        QCOMPARE(board.consult(), Taken({1, 0, -1}));
        QCOMPARE(board.handOvers[1], board.at(0, 4));
        QCOMPARE(board.handOvers[0], board.at(0, 5));
        board.setDown(1);
        QCOMPARE(board.consult(), Taken({1, 2, 0}));
        QCOMPARE(board.handOvers[2], CellId::None);
    }

    void relayNamesWhatItLacks()
    {
        const auto errorOn = [](const QString& row, int carriers) {
            FakeBoard board({row}, "relay_assigner", {{"carriers", carriers}});
            board.addRobot(board.at(0, 0));
            board.addRobot(board.at(0, 1));
            return inputErrorOf([&] { board.consult(); });
        };
        VERIFY_CONTAINS(errorOn("...", 1), "a relay needs a drop area");
        VERIFY_CONTAINS(errorOn("..D", 2), "assigner.carriers: a relay needs at least 3 robots");
        QCOMPARE(errorOn("..D", 1), QString());
    }

    void withoutDeadlinesTravelIsLeast()
    {
        Random random(3, "travel");
        for (int round = 0; round < 60; ++round) {
            FakeBoard board({"..........", ".###.####.", "..........", ".####.###.", ".........."},
                            "deadline_assigner");
            Offers offers(4);
            for (int i = 0; i < 6; ++i)
                board.addTask(i, anyFreeCell(board.grid(), random), board.at(0, 0));
            for (std::vector<Offer>& row : offers) {
                board.addRobot(anyFreeCell(board.grid(), random));
                for (const Task& task : board.tasks)
                    row.push_back(
                        {indexOf(task.id), 1.0 * board.distance(board.workers.back().cell, task.stops[0])});
            }
            board.consult();
            QCOMPARE(1.0 * travelOn(board), cheapestByTrial(offers, 1000));
        }
    }

    void aLargeFleetIsMatchedNearlyAsWell()
    {
        const auto travelWith = [](int exactLimit) {
            FakeBoard board(QStringList(40, QString(60, '.')), "deadline_assigner",
                            {{"exact_limit", exactLimit}});
            Random random(4, "fleet");
            for (int i = 0; i < 400; ++i)
                board.addRobot(anyFreeCell(board.grid(), random));
            for (int i = 0; i < 450; ++i)
                board.addTask(i, anyFreeCell(board.grid(), random), board.at(0, 0));
            board.consult();
            return travelOn(board);
        };
        const int exact = travelWith(400);
        QVERIFY(travelWith(300) >= exact);
        QVERIFY(travelWith(300) < 1.1 * exact);
    }

    void urgencyTakesARobotUntilPickup()
    {
        for (const bool isPickedUp : {false, true}) {
            FakeBoard board(corridor, "deadline_assigner");
            board.addRobot(board.at(0, 20));
            board.addTask(0, board.at(0, 22), board.at(0, 40), 500);
            QCOMPARE(board.consult(), Taken({0}));
            if (isPickedUp)
                board.pickUp(0);
            board.addTask(1, board.at(0, 14), board.at(0, 0), 30);
            QCOMPARE(board.consult(), Taken({isPickedUp ? 0 : 1}));
        }
    }

    void anOrderIsAsHopelessAsItsWorstItem()
    {
        for (const int order : {0, 1}) {
            FakeBoard board(corridor, "deadline_assigner");
            board.addRobot(board.at(0, 0));
            board.addTask(0, board.at(0, 1), board.at(0, 5), 20);
            board.addTask(order, board.at(0, 50), board.at(0, 5), 20);
            board.addTask(2, board.at(0, 30), board.at(0, 5), 900);
            QCOMPARE(board.consult(), Taken({order == 0 ? 2 : 0}));
        }
    }

    void twoShortOrdersGoBeforeOneLongOne()
    {
        // Any one of them can be in time, and the long one is both nearest and due first.
        FakeBoard board(corridor, "deadline_assigner");
        board.addRobot(board.at(0, 10));
        board.addTask(0, board.at(0, 11), board.at(0, 40), 45);
        for (const int order : {1, 2})
            board.addTask(order, board.at(0, 8), board.at(0, 3), 45 + order);
        QCOMPARE(board.consult(), Taken({1}));
    }

    void nothingStarves()
    {
        for (const double deadline : {0, 5}) {
            FakeBoard board(corridor, "deadline_assigner", {{"patience_s", 100}});
            board.addRobot(board.at(0, 0));
            board.addTask(0, board.at(0, 59), board.at(0, 0), deadline);
            // There is always a near and urgent item too.
            for (int order = 1; order < 50; ++order, board.clock += std::chrono::seconds(10)) {
                board.addTask(order, board.at(0, 5), board.at(0, 0), toSeconds(board.clock) + 15);
                if (board.consult() == Taken({0}))
                    break;
                board.setDown(0);
            }
            QCOMPARE(toSeconds(board.clock), deadline == 0 ? 100 : 110);
        }
    }

    void fewRobotsHeadForOneStation()
    {
        FakeBoard board(corridor, "deadline_assigner", {{"station_cap", 2}});
        for (int i = 0; i < 5; ++i) {
            board.addRobot(board.at(0, i));
            board.addTask(i, board.at(0, i < 4 ? 9 : 50), board.at(0, 20), 200 - i);
        }
        QVERIFY(std::ranges::is_permutation(board.consult(), Taken({-1, -1, 2, 3, 4})));
    }

    void allDoWhatCanBeReachedAndNothingElse()
    {
        const std::pair<QString, QJsonObject> assigners[] = {
            {"per_order_assigner", {}},
            {"relay_assigner", {{"carriers", 2}}},
            {"deadline_assigner", {}},
            {"deadline_assigner", {{"exact_limit", 0}, {"neighbours", 1}}}};
        Random random(5, "reach");
        for (int round = 0; round < 200; ++round) {
            const auto& [type, settings] = assigners[round % 4];
            FakeBoard board({"..D#...>..#..", "...#.D.#.D#.."}, type, settings);
            for (int i = 0; i < 5; ++i)
                board.addRobot(anyFreeCell(board.grid(), random));
            for (int i = 0; i < 20; ++i) {
                const CellId from = anyFreeCell(board.grid(), random);
                const CellId to = anyFreeCell(board.grid(), random);
                board.addTask(i / 2, from, to, 10.0 * static_cast<double>(random.below(4)));
            }
            for (Taken taken = board.consult(); taken != Taken(5, -1); taken = board.consult())
                board.setDown(static_cast<int>(std::ranges::max_element(taken) - taken.begin()));
            for (const TaskId id : board.unfinished()) {
                const std::vector<CellId>& stops = board.task(id).stops;
                for (const Worker& robot : board.workers)
                    QVERIFY(std::max(board.distance(robot.cell, stops[0]),
                                     board.distance(stops[0], stops[1])) == Board::unreachable);
            }
        }
    }
};

SIMWRIGHT_SUITE(RulesTest)
#include "RulesTest.moc"
