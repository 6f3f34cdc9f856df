#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/paths/PathChecker.h"

using namespace simwright::testing;

namespace {

/// Two rows of four cells, of which the last is a wall. The robots start in cells 0 and 1.
PathProblem smallProblem(TaskRule rule)
{
    return {.rows = 2,
            .columns = 4,
            .isWall = {false, false, false, false, false, false, false, true},
            .starts = {0, 1},
            .rule = rule,
            .goals = {1, 6},
            .tasks = {{2, 3}, {1, 1}, {2, 2}},
            .reveal = 1};
}

/// `steps` is "0E 1E|1E 2E": each robot's cell and heading, step by step. `tasks` is "task,robot,step ...".
PathVerdict judge(TaskRule rule, const QString& steps, const QString& tasks = {})
{
    QString paths = "step,robot,row,column,heading\n";
    int step = 0;
    for (const QString& frame : steps.split('|')) {
        int robot = 0;
        for (const QString& place : frame.split(' ')) {
            const int cell = place.chopped(1).toInt();
            paths += QString("%1,%2,%3,%4,%5\n")
                         .arg(step)
                         .arg(robot++)
                         .arg(cell / 4)
                         .arg(cell % 4)
                         .arg(place.back());
        }
        ++step;
    }
    const Scratch scratch;
    scratch.write("paths.csv", paths.toUtf8());
    scratch.write("tasks.csv", "task,robot,finished_step\n" + tasks.toUtf8().replace(' ', '\n'));
    return checkPaths(smallProblem(rule), scratch.path());
}

constexpr const char* convoy = "0E 1E|1E 2E|1E 3E|2E 3E|2E 3E";

} // namespace

class CheckerTest : public QObject {
    Q_OBJECT

private slots:
    void soundRunsPass()
    {
        const PathVerdict pool = judge(TaskRule::Pool, convoy, "0,1,2 1,0,2 2,0,4");
        QCOMPARE(pool.faults, QStringList());
        QCOMPARE(pool.finishedSteps, (std::vector{2, 2, 4}));

        // Robot 0 leaves its goal and comes back, so only its last arrival counts.
        const PathVerdict oneShot = judge(TaskRule::OneShot, "0E 1E|1E 2E|0W 6S|1E 6S|1E 6S");
        QCOMPARE(oneShot.faults, QStringList());
        QCOMPARE(oneShot.sumOfCosts, 3 + 2);
        QCOMPARE(oneShot.makespan, 3);
    }

    void catchesFaultyPaths_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("fault");
        const auto add = [](const char* name, const QString& steps, const QString& fault) {
            QTest::newRow(name) << steps << fault;
        };
        add("wrong start", "4E 1E", "step 0: robot 0 is not on its start, facing east");
        add("wrong first heading", "0E 1S", "step 0: robot 1 is not on its start, facing east");
        add("wall", "0E 1E|0E 2E|0E 3E|0E 3S|0E 7S", "step 4: robot 1 is in a wall");
        add("off the map", "0E 1E|0E 1S|0E 5S|0E 9S", "step 3: robot 1 is off the map");
        add("jump", "0E 1E|0E 3E", "step 1: robot 1 makes an illegal move");
        add("round the edge", "0E 1E|0E 2E|0E 3E|0E 4E", "step 3: robot 1 makes an illegal move");
        add("sideways", "0E 1E|4E 1E", "step 1: robot 0 makes an illegal move");
        add("turn and move", "0E 1E|0E 2S", "step 1: robot 1 makes an illegal move");
        add("half turn", "0E 1E|0W 1E", "step 1: robot 0 makes an illegal move");
        add("shared cell", "0E 1E|1E 1E", "step 1: robot 1 shares a cell with robot 0");
        add("swap", "0E 1E|0E 1S|0E 1W|1E 0W", "step 3: robot 0 swaps cells with robot 1");
        add("missing row", "0E 1E|0E|0E 1E", "step 1: robot 1 has no row");
        add("cut short", "0E 1E|0E", "step 1: robot 1 has no row");
        add("bad heading", "0E 1E|0X 1E", "step 1: robot 0 has no heading");
    }

    void catchesFaultyPaths()
    {
        QFETCH(QString, steps);
        QFETCH(QString, fault);
        QCOMPARE(judge(TaskRule::Pool, steps).faults, QStringList{fault});
    }

    void catchesFaultyOneShots()
    {
        QCOMPARE(judge(TaskRule::OneShot, "0E 1E|1E 6E").faults.value(0),
                 "step 1: robot 1 makes an illegal move");
        QCOMPARE(judge(TaskRule::OneShot, "0E 1E|1E 2E").faults.value(0),
                 "step 1: robot 1 ends off its goal");
    }

    void catchesFalseTasks()
    {
        const auto fault = [](const QString& tasks, const QString& steps = convoy) {
            return judge(TaskRule::Pool, steps, tasks).faults.value(0);
        };
        QCOMPARE(fault("0,1,1"), "step 1: the path of robot 1 does not finish task 0");
        QCOMPARE(fault("0,0,2"), "step 2: the path of robot 0 does not finish task 0");
        QCOMPARE(fault("0,1,9"), "step 9: the path of robot 1 does not finish task 0");
        QCOMPARE(fault("0,1,2 0,1,3"), "step 3: task 0 is finished twice");
        QCOMPARE(fault("2,0,4"), "step 4: task 2 is not in the pool yet");
        // Two stops in one cell take two steps.
        QCOMPARE(fault("1,0,1"), "step 1: the path of robot 0 does not finish task 1");
        // Task 2 is revealed after step 2, so the visit in that step is not its first stop.
        QCOMPARE(fault("1,0,2 2,1,3", "0E 1E|1E 2E|1E 2E|1E 2E"),
                 "step 3: the path of robot 1 does not finish task 2");
    }

    void recountsDealtTasks()
    {
        // Robot 1 is dealt the stops 1, 1.
        const QString standing = "0E 1E|0E 1E|0E 1E";
        QCOMPARE(judge(TaskRule::RoundRobin, standing, "1,1,2").faults, QStringList());
        QCOMPARE(judge(TaskRule::RoundRobin, standing).faults.value(0),
                 "step 2: robot 1 finishes task 1, which the table lacks");
        QCOMPARE(judge(TaskRule::RoundRobin, standing, "1,1,2 0,0,2").faults.value(0),
                 "step 2: the path of robot 0 does not finish task 0");
    }
};

SIMWRIGHT_SUITE(CheckerTest)
#include "CheckerTest.moc"
