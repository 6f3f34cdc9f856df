#include "Floors.h"

#include "warehouse/work/Dispatcher.h"

#include <malloc.h>

#include <algorithm>

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;
using namespace std::chrono_literals;

namespace {

/// Gives the changes that the test has left for it.
struct Script final : Assigner {
    std::vector<Assignment> changes;
    int calls = 0;

    std::vector<Assignment> assign(Board& /*board*/) override
    {
        ++calls;
        return std::exchange(changes, {});
    }
};

/// A dispatcher over one row of cells, along which robots move a cell a step, through each other.
struct Corridor {
    Layout layout = layoutOf({"RR...D...."});
    Distances distances{layout.grid};
    Script script;
    Dispatcher dispatcher;
    std::vector<Progress> progress{{CellId{0}}, {CellId{1}}};
    Time now{};
    std::vector<std::pair<int, TaskId>> finishes;

    explicit Corridor(Time handling = {})
        : dispatcher(layout, distances, {"assigner", "script", &script}, 1s, handling)
    {
    }

    TaskId release(std::initializer_list<int> stops, RobotId robot = RobotId::None,
                   Time deadline = Time::max())
    {
        Task task{.robot = robot, .deadline = deadline};
        for (const int stop : stops)
            task.stops.push_back(CellId(stop));
        return dispatcher.release(task);
    }

    void run(int steps, Time length = 1s)
    {
        for (; steps > 0; --steps) {
            const std::span<const Errand> errands = dispatcher.dispatch(now);
            for (std::size_t i = 0; i < progress.size(); ++i) {
                const int cell = static_cast<int>(progress[i].cell);
                if (errands[i].staysUntil <= now)
                    progress[i].cell =
                        CellId(cell + std::clamp(static_cast<int>(errands[i].goal) - cell, -1, 1));
            }
            for (const Milestone& milestone : dispatcher.follow(now += length, progress)) {
                if (milestone.kind == Milestone::Kind::Finished)
                    finishes.emplace_back(now / 1s, milestone.task.id);
            }
        }
    }

    QString rejectionOf(const Assignment& change)
    {
        script.changes = {change};
        try {
            run(1);
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return {};
    }
};

constexpr RobotId first{0};
constexpr RobotId second{1};

} // namespace

class DispatcherTest : public QObject {
    Q_OBJECT

private slots:
    void eachStopTakesAStepEvenOnTheSameCell()
    {
        Corridor corridor;
        const TaskId twice = corridor.release({0, 0}, first);
        const TaskId next = corridor.release({0, 3}, first);
        QVERIFY(corridor.dispatcher.unfinished().empty());
        corridor.run(1);
        QCOMPARE(corridor.dispatcher.dispatch(1s)[0].nextGoal, CellId{0});
        corridor.run(9);
        QCOMPARE(corridor.finishes, (decltype(corridor.finishes){{2, twice}, {6, next}}));
        QCOMPARE(corridor.script.calls, 0);
        QCOMPARE(corridor.progress[0].cell, CellId{0});
        QCOMPARE(corridor.distances.searches(), 0U);
    }

    void handlingIsSpentAtEachStop()
    {
        Corridor corridor(2s);
        const TaskId task = corridor.release({3, 7});
        corridor.script.changes = {{first, task}};
        corridor.run(2);
        QVERIFY(corridor.dispatcher.robots()[0].isAvailable);
        corridor.run(1);
        QVERIFY(!corridor.dispatcher.robots()[0].isAvailable);
        corridor.run(12);
        QCOMPARE(corridor.finishes, (decltype(corridor.finishes){{3 + 2 + 4 + 2, task}}));
    }

    void aHandOverFinishesNothing()
    {
        Corridor corridor;
        const TaskId task = corridor.release({2, 9});
        corridor.script.changes = {{first, task, CellId{5}}};
        corridor.run(5);
        QVERIFY(corridor.finishes.empty());
        const Task& left = corridor.dispatcher.task(task);
        QVERIFY(left.wasHandedOver && left.robot == RobotId::None && left.stopsDone == 0);
        QCOMPARE(left.stops, (std::vector{CellId{5}, CellId{9}}));
        corridor.script.changes = {{second, task}};
        corridor.run(10);
        QCOMPARE(corridor.finishes, (decltype(corridor.finishes){{5 + 4 + 4, task}}));
        QCOMPARE(corridor.dispatcher.tasks().size(), 0U);
    }

    void robotsMaySwapUntilTheyLoad()
    {
        Corridor corridor;
        const TaskId one = corridor.release({8, 9});
        const TaskId other = corridor.release({7, 6});
        corridor.script.changes = {{first, one}, {second, other}, {first, other}};
        corridor.run(1);
        QCOMPARE(corridor.dispatcher.task(one).robot, RobotId::None);
        QCOMPARE(corridor.dispatcher.task(other).robot, first);
        QCOMPARE(corridor.dispatcher.robots()[1].task, TaskId::None);
    }

    void illegalChangesNameTheStrategy()
    {
        Corridor corridor;
        const TaskId loaded = corridor.release({1, 9});
        const TaskId waiting = corridor.release({4, 9});
        corridor.script.changes = {{first, loaded}};
        corridor.run(1);
        VERIFY_CONTAINS(corridor.rejectionOf({first, waiting}),
                        "assigner (script): it changed the task of robot1");
        VERIFY_CONTAINS(corridor.rejectionOf({second, loaded}), "must stay with robot1");
        VERIFY_CONTAINS(corridor.rejectionOf({RobotId{2}, waiting}), "does not exist");
        VERIFY_CONTAINS(corridor.rejectionOf({second, TaskId{7}}), "not among the unfinished");
        VERIFY_CONTAINS(corridor.rejectionOf({second, waiting, CellId{6}}), "outside the drop areas");
        QCOMPARE(corridor.rejectionOf({second, waiting, CellId{5}}), QString());
    }

    void theAssignerIsCalledOnNewsAndOnceASecond()
    {
        Corridor corridor;
        corridor.run(20, 100ms);
        QCOMPARE(corridor.script.calls, 0);
        corridor.release({4, 9});
        corridor.run(25, 100ms);
        QCOMPARE(corridor.script.calls, 3);
        corridor.release({4, 9});
        corridor.run(1, 100ms);
        QCOMPARE(corridor.script.calls, 4);
    }

    void slackIsWhatTravelAndHandlingLeave()
    {
        Corridor corridor(2s);
        const TaskId task = corridor.release({3, 7}, RobotId::None, 60s);
        const double pace = corridor.dispatcher.secondsPerCell();
        COMPARE_NEAR(corridor.dispatcher.slackOf(corridor.dispatcher.task(task)), 60 - 4 * pace - 4, 1e-9);
        corridor.script.changes = {{first, task}};
        COMPARE_NEAR(corridor.dispatcher.dispatch({})[0].slack, 60 - 7 * pace - 4, 1e-9);
    }

    void thePaceFollowsWhatIsObserved()
    {
        Corridor corridor;
        for (int i = 0; i < 20; ++i)
            corridor.release({9, 0}, first, 1000h);
        corridor.run(360, 3s);
        COMPARE_NEAR(corridor.dispatcher.secondsPerCell(), 3, 0.05);
    }

    void finishedTasksTakeNoRoomEvenBehindOneThatWaits()
    {
        const auto bytesInUse = [] {
            const struct mallinfo2 heap = mallinfo2();
            return heap.uordblks + heap.hblkhd;
        };
        constexpr std::size_t tasks = 130'000;
        Corridor corridor;
        const TaskId waiting = corridor.release({8, 9});
        const std::size_t before = bytesInUse();
        for (std::size_t i = 0; i < tasks; ++i) {
            corridor.finishes.clear();
            corridor.script.changes = {{first, corridor.release({0, 1})}};
            corridor.run(2);
        }
        QCOMPARE(corridor.dispatcher.tasks().size(), 1U);
        QVERIFY(bytesInUse() < before + 10 * tasks);
        corridor.script.changes = {{first, waiting}};
        corridor.run(10);
        QVERIFY(bytesInUse() < before + tasks / 2);
    }

    void aHaltedRobotGivesBackOnlyWhatItHasNotLoaded()
    {
        Corridor corridor;
        const TaskId loaded = corridor.release({1, 9});
        const TaskId sought = corridor.release({8, 9});
        corridor.script.changes = {{first, loaded}, {second, sought}};
        corridor.run(2);
        corridor.dispatcher.halt(first);
        corridor.dispatcher.halt(second);
        corridor.run(20);
        QCOMPARE(corridor.dispatcher.task(loaded).robot, first);
        QCOMPARE(corridor.dispatcher.task(sought).robot, RobotId::None);
        QCOMPARE(corridor.progress[0].cell, CellId{2});
    }
};

SIMWRIGHT_SUITE(DispatcherTest)
#include "DispatcherTest.moc"
