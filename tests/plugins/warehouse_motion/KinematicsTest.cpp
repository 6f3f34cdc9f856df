#include "tests/support/Suite.h"
#include "warehouse/continuous/ActionGraph.h"
#include "warehouse/continuous/Chassis.h"
#include "warehouse/continuous/GoalQueues.h"

#include <simwright/Random.h>

#include <algorithm>
#include <map>

using namespace simwright;
using namespace simwright::warehouse;

namespace {

constexpr Time tickLength = std::chrono::milliseconds(100);

/// A fleet that follows random legal steps through the graph, each robot at a random pace.
class RandomFleet {
public:
    explicit RandomFleet(std::uint64_t seed) : random_(seed, "fleet"), graph_(grid_.size(), scatter()) {}

    /// A robot may follow one that was moved before it in this step, so there are trains but no rings.
    void planStep()
    {
        std::vector<CellId> taken;
        for (const RobotId robot : ids_)
            taken.push_back(graph_.pathOf(robot).back().cell);
        std::vector<std::pair<RobotId, ActionGraph::Visit>> moves;
        for (const RobotId robot : ids_) {
            const Heading heading = headings[random_.below(4)];
            const CellId to = grid_.after(taken[indexOf(robot)], heading);
            if (to == CellId::None || std::ranges::count(taken, to) > 0)
                continue;
            taken[indexOf(robot)] = to;
            moves.push_back({robot, {to, heading}});
        }
        // Followers first: the order must not matter.
        std::ranges::reverse(moves);
        for (const auto& [robot, visit] : moves)
            graph_.add(robot, visit);
    }

    /// Half a move, into the next cell or out of the last. False if it may not.
    bool advance(RobotId robot)
    {
        const auto path = graph_.pathOf(robot);
        std::vector<CellId>& body = bodies_[indexOf(robot)];
        if (body.size() == 2) {
            graph_.leave(robot);
            body.erase(body.begin());
            return true;
        }
        if (path.size() == 1 || graph_.reachOf(robot, path[1].heading) == 0)
            return false;
        body.push_back(path[1].cell);
        ++moves;
        return true;
    }

    void act()
    {
        const RobotId robot = ids_[random_.below(ids_.size())];
        std::vector<CellId>& body = bodies_[indexOf(robot)];
        const double draw = random_.uniform();
        if (draw < 0.04) {
            planStep();
        } else if (draw < 0.045) {
            takenBack += graph_.shorten(robot, body.size() + random_.below(2)).size();
        } else if (draw < 0.05) {
            takenBack += graph_.close(static_cast<CellId>(random_.below(grid_.size()))).size();
        } else if (draw < 0.06 && body.size() == 2) {
            takenBack += graph_.turnBack(robot).size();
            std::ranges::reverse(body);
        } else if (random_.chance(1.0 / static_cast<double>(1 + indexOf(robot) % 4))) {
            advance(robot);
        }
    }

    /// No two bodies share a cell, each is where its path starts, and the plan leaves each in a cell of its
    /// own.
    bool isSound() const
    {
        std::map<CellId, int> bodiesIn;
        std::map<CellId, int> endsIn;
        for (const RobotId robot : ids_) {
            const auto path = graph_.pathOf(robot);
            const std::vector<CellId>& body = bodies_[indexOf(robot)];
            for (std::size_t i = 0; i < body.size(); ++i) {
                if (++bodiesIn[body[i]] > 1 || i >= path.size() || path[i].cell != body[i])
                    return false;
            }
            if (++endsIn[path.back().cell] > 1)
                return false;
        }
        return true;
    }

    bool runsToTheEnd()
    {
        while (std::ranges::count_if(ids_, [&](RobotId robot) { return advance(robot); }) > 0) {
        }
        return std::ranges::all_of(ids_, [&](RobotId robot) { return graph_.pathOf(robot).size() == 1; });
    }

    std::size_t moves = 0;
    std::size_t takenBack = 0;

private:
    std::vector<ActionGraph::Visit> scatter()
    {
        std::vector<ActionGraph::Visit> starts;
        for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
            if (!random_.chance(0.5))
                continue;
            ids_.push_back(static_cast<RobotId>(starts.size()));
            starts.push_back({static_cast<CellId>(cell)});
            bodies_.push_back({starts.back().cell});
        }
        return starts;
    }

    Grid grid_{5, 6};
    Random random_;
    std::vector<RobotId> ids_;
    /// The cells that each really covers, kept apart from the graph.
    std::vector<std::vector<CellId>> bodies_;
    ActionGraph graph_;
};

} // namespace

class KinematicsTest : public QObject {
    Q_OBJECT

private slots:
    void aRampTakesTheTimeOfItsClosedForm()
    {
        const Limits limits{1.5, 1, 2};
        QCOMPARE(Ramp(0, 10, limits).duration(), 10 / 1.5 + 1.5 / 2 + 1.5 / 4);
        QCOMPARE(Ramp(0, 1, limits).duration(), std::sqrt(2 * (1 + 2) / 2.0));
        QCOMPARE(Ramp(1.5, 10, {0, 1, 2}).at(5).distance, 1.5 * 1.5 / 4);
    }

    void motionIsSmoothAndWithinItsLimitsWhateverTheSpeedLimitDoes()
    {
        for (std::uint64_t seed = 0; seed < 50; ++seed) {
            Random random(seed, "ramp");
            Limits limits{0, random.uniform(0.5, 4), random.uniform(0.5, 4)};
            const Vec3 end{random.uniform(0.1, 12), 0, 0};
            Chassis chassis({}, 0);
            Motion before;
            for (Tick tick{{}, tickLength}; !chassis.standsAt(end); tick.start = tick.end()) {
                QVERIFY(tick.start < std::chrono::minutes(2));
                limits.speed = random.chance(0.2) ? 0 : random.uniform(0, 2);
                chassis.driveTo(end, limits, tick);
                for (int part = 1; part <= 10; ++part) {
                    const Motion now = chassis.motionAt(tick.start + tickLength * part / 10);
                    const double gain = (now.velocity.x - before.velocity.x) / 0.01;
                    const double mean = (now.pose.position.x - before.pose.position.x) / 0.01;
                    QVERIFY(gain <= limits.acceleration + 1e-4 && gain >= -limits.braking - 1e-4);
                    QVERIFY(std::abs(mean - (now.velocity.x + before.velocity.x) / 2) < 0.011);
                    QVERIFY(now.velocity.x <= 2 && now.pose.position.x <= end.x + 1e-9);
                    before = now;
                }
            }
        }
    }

    void aTurnThatGrowsIsMadeInOneGo()
    {
        const Limits limits{pi, 4 * pi, 4 * pi};
        Chassis chassis({}, 0);
        Tick tick{{}, tickLength};
        double turned = 0;
        for (; !chassis.faces(pi); tick.start = tick.end()) {
            chassis.turnTo(tick.start < 3 * tickLength ? -pi / 2 : pi, limits, tick);
            QVERIFY(chassis.motionAt(tick.start + tickLength / 4).angularVelocity.z < 0);
            turned += chassis.radiansTurned();
        }
        QCOMPARE(turned, pi);
        // 1.25 s, in whole ticks.
        QCOMPARE(tick.start, 13 * tickLength);
    }

    void theGraphKeepsRobotsApartAndNeverDeadlocks()
    {
        std::size_t moves = 0;
        std::size_t takenBack = 0;
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            RandomFleet fleet(seed);
            for (int act = 0; act < 1500; ++act) {
                fleet.act();
                QVERIFY2(fleet.isSound(), qPrintable(QString::number(seed)));
            }
            QVERIFY2(fleet.runsToTheEnd(), qPrintable(QString::number(seed)));
            moves += fleet.moves;
            takenBack += fleet.takenBack;
        }
        QVERIFY(moves > 5000);
        QVERIFY(takenBack > 1000);
    }

    void robotsTakeTurnsAtAGoalAndWaitApart()
    {
        const Grid grid(1, 20);
        GoalQueues queues(grid);
        const auto admitted = [&](const std::vector<int>& columns, std::size_t outOfAction = 9) {
            std::vector<Traveller> robots;
            for (const int column : columns)
                robots.push_back({.cell = grid.cellAt(0, column), .goal = grid.cellAt(0, 0)});
            queues.admit(robots, [&](std::size_t robot) { return robot == outOfAction; });
            QString marks;
            for (const Traveller& robot : robots)
                marks += robot.goal == CellId::None ? '-' : '+';
            return marks;
        };
        QCOMPARE(admitted({1, 5, 8}), "+++");
        QCOMPARE(admitted({1, 4, 8}), "+-+");
        QCOMPARE(admitted({0, 4, 7}, 0), "+--");
        // One that breaks down short of the goal holds up nobody.
        QCOMPARE(admitted({1, 4, 7}, 0), "+++");
        QCOMPARE(admitted({2, 3, 4}, 0), "++-");
    }
};

SIMWRIGHT_SUITE(KinematicsTest)
#include "KinematicsTest.moc"
