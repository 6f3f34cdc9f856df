#include "Paddock.h"
#include "racing/harness/CarPath.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::racing;

class HarnessTest : public QObject {
    Q_OBJECT

private slots:
    void timesEveryCarAndCountsEqualLaps()
    {
        Paddock paddock({0.5, 1});
        paddock.programme.races = {raceOn("a", 3)};
        paddock.drivers[0].law = [](const Sensors& now) {
            return Action{.accel = 0.5, .steer = now.distRaced < 10 ? 1.0 : 0.5};
        };
        paddock.run();
        const Result& slow = paddock.drivers[0].results.at(0);
        QCOMPARE(slow.lapTimes, (std::vector<double>{2, 2, 2}));
        QCOMPARE(slow.totalTime, 6.0);
        QCOMPARE(slow.ticks, 300);
        QCOMPARE(slow.offTrackTicks, 10);
        QCOMPARE(slow.topSpeed, 180.0);
        COMPARE_NEAR(slow.fuelUsed, 3, 1e-9);
        QCOMPARE(slow.position, 2);
        const Result& fast = paddock.drivers[1].results.at(0);
        QCOMPARE(fast.outcome, Outcome::Finished);
        QCOMPARE(fast.totalTime, 3.0);
        QCOMPARE(fast.position, 1);
        QCOMPARE(paddock.engine.retired, (QStringList{"car2", "car1"}));
    }

    void callsADriverInTheContractsOrder()
    {
        Paddock paddock({1});
        paddock.programme.races = {raceOn("a", 0, 2)};
        paddock.programme.raceCount = 2;
        paddock.run();
        QCOMPARE(paddock.drivers[0].calls, "bsdsdlebsdsdlE");
    }

    void ranksARaceInTicksByDistance()
    {
        Paddock paddock({0.25, 1, 0.5});
        paddock.programme.races = {raceOn("a", 0, 130)};
        paddock.run();
        const std::vector<Result>& results = paddock.heats.at(0);
        QCOMPARE(results[1].distance, 260.0);
        COMPARE_NEAR(results[1].totalTime, 2.6, 1e-9);
        QCOMPARE((std::array{results[0].position, results[1].position, results[2].position}),
                 (std::array{3, 1, 2}));
        QCOMPARE(results[0].outcome, Outcome::Finished);
    }

    void stopsOnlyTheCarThatGetsNowhereInAnInterval()
    {
        Paddock paddock({1, 0.25});
        paddock.programme.earlyStop = {40, 20};
        paddock.drivers[0].law = [](const Sensors& now) { return Action{now.distRaced < 90 ? 1.0 : 0.0}; };
        paddock.run();
        // It covers 80 m in the first interval and 10 m in the second. The other covers exactly 20 m in each.
        QCOMPARE(paddock.heats[0][0].outcome, Outcome::Stopped);
        QCOMPARE(paddock.heats[0][0].ticks, 80);
        QCOMPARE(paddock.heats[0][0].position, 2);
        QCOMPARE(paddock.heats[0][1].outcome, Outcome::Finished);
    }

    void aWreckIsRankedBehindTheFinishers()
    {
        Paddock paddock({1, 0.5});
        paddock.drivers[0].law = [](const Sensors& now) {
            return Action{1, now.distRaced < 150 ? 0.0 : 1.0};
        };
        paddock.run();
        QCOMPARE(paddock.heats[0][0].outcome, Outcome::Removed);
        QCOMPARE(paddock.heats[0][0].damage, 11'000.0);
        QCOMPARE(paddock.heats[0][0].position, 2);
    }

    void goesRoundTheSetAndRotatesTheGrid()
    {
        Paddock paddock({1, 1, 1});
        paddock.programme.races = {raceOn("a"), raceOn("b"), raceOn("c")};
        paddock.programme.firstRace = 2;
        paddock.programme.raceCount = 4;
        paddock.programme.rotation = GridRotation::EachRace;
        paddock.run();
        QCOMPARE(paddock.engine.starts, (QStringList{"c:car1,car2,car3", "a:car2,car3,car1",
                                                     "b:car3,car1,car2", "c:car1,car2,car3"}));
    }

    void everyCarStartsOnceFromEverySlot()
    {
        Random random(1, "grids");
        for (int cars = 1; cars <= mostCars; ++cars) {
            std::vector<double> throttles;
            while (std::ssize(throttles) < cars)
                throttles.push_back(random.uniform(0.3, 1));
            Paddock paddock(throttles);
            paddock.programme.rotation = GridRotation::EverySlot;
            paddock.programme.qualifyingLaps = cars % 2;
            paddock.run();
            for (const ScriptedDriver& driver : paddock.drivers) {
                std::multiset<int> taken;
                for (const Briefing& briefing : driver.briefings) {
                    if (briefing.stage != Stage::Qualifying)
                        taken.insert(briefing.gridSlot);
                }
                QCOMPARE(std::ssize(taken), cars);
                for (int slot = 0; slot < cars; ++slot)
                    QCOMPARE(taken.count(slot), 1U);
            }
        }
    }

    void qualifyingSetsTheGrid()
    {
        Paddock paddock({0, 0.5, 1});
        paddock.programme.cars.push_back({"bot", "inferno"});
        paddock.programme.cars.push_back({"best", "berniw", 0, true});
        paddock.engine.robotLaps = {{"bot", 1.5}};
        paddock.referenceEngine.robotLaps = {{"best", 0.9}};
        paddock.programme.earlyStop = {50, 1};
        paddock.programme.warmUpLaps = 1;
        paddock.programme.qualifyingLaps = 2;
        paddock.programme.stage = Stage::Race;
        paddock.run();
        QCOMPARE(paddock.referenceEngine.starts, QStringList{"a:best"});
        QCOMPARE(paddock.engine.starts, (QStringList{"a:car1", "a:car2", "a:car3", "a:car1", "a:car2",
                                                     "a:car3", "a:bot", "a:car3,bot,car2,car1"}));
        const std::vector<Briefing>& told = paddock.drivers[1].briefings;
        QCOMPARE((std::array{told[0].stage, told[1].stage, told[2].stage}),
                 (std::array{Stage::WarmUp, Stage::Qualifying, Stage::Race}));
        QCOMPARE(paddock.drivers[1].calls.count('E'), 1);
        const Result& robot = paddock.heats.back()[1];
        QCOMPARE(robot.outcome, Outcome::Finished);
        QCOMPARE(robot.totalTime, 3.0);
        QCOMPARE(robot.position, 2);
    }

    void aRestartRunsTheSameRaceAgainForAll()
    {
        Paddock paddock({0.25, 1});
        ScriptedDriver& fickle = paddock.drivers[0];
        fickle.law = [&](const Sensors& now) {
            return Action{.accel = 0.25, .restart = fickle.results.empty() && now.distRaced > 90};
        };
        paddock.run();
        QCOMPARE(paddock.engine.starts, (QStringList{"a:car1,car2", "a:car1,car2"}));
        QCOMPARE(paddock.engine.abandoned, 1);
        QCOMPARE(paddock.heats[0][1].outcome, Outcome::Restarted);
        QCOMPARE(paddock.heats[1][0].totalTime, 8.0);
        QCOMPARE(fickle.calls.count('E'), 1);
    }

    void aFailureCostsOneRace()
    {
        for (const int tick : {0, 70}) {
            Paddock paddock({1});
            paddock.programme.races = {raceOn("a"), raceOn("b"), raceOn("lost"), raceOn("d")};
            paddock.programme.races[2].obstacle = "no such track";
            paddock.programme.raceCount = 4;
            paddock.engine.failingStart = 2;
            paddock.engine.failingTick = tick;
            paddock.run();
            QCOMPARE(paddock.failures,
                     (QStringList{tick == 0 ? "it would not start" : "it crashed", "no such track"}));
            QCOMPARE(paddock.heats[1][0].outcome, Outcome::Failed);
            QCOMPARE(paddock.heats[1][0].lapTimes.size(), tick == 0 ? 0U : 1U);
            QCOMPARE(paddock.heats[2][0].outcome, Outcome::Failed);
            QCOMPARE(paddock.heats[3][0].totalTime, 2.0);
        }
    }

    void commandsChooseTheRaceAndTheAction()
    {
        Paddock paddock({1});
        paddock.programme.races = {raceOn("a"), raceOn("b"), raceOn("c")};
        paddock.programme.raceCount = 3;
        paddock.run([](RaceControl& control, int tick) {
            if (tick == 5)
                control.overrule(0, {.brake = 0.5});
            if (tick == 11)
                control.setNextRace(2, true);
        });
        QCOMPARE(paddock.engine.starts, (QStringList{"a:car1", "c:car1", "a:car1"}));
        QCOMPARE(paddock.heats[0][0].outcome, Outcome::Unfinished);
        QCOMPARE(paddock.heats[0][0].damage, 500.0);
        QCOMPARE(paddock.heats[0][0].distance, 18.0);
    }

    void takesALastLapThatTheSensorsMissed()
    {
        std::vector<CarState> cars(1);
        Timekeeper timekeeper(cars, 2, 0, {});
        for (const auto& [current, last] : {std::pair{60.0, 0.0}, {0.01, 60.01}, {54.98, 60.01}}) {
            cars[0].sensors.curLapTime = current;
            cars[0].sensors.lastLapTime = last;
            timekeeper.follow(cars);
        }
        const Result result =
            timekeeper.close(Outcome::Unfinished, std::array{OfficialResult{0, 2, 115}}).front();
        QCOMPARE(result.outcome, Outcome::Finished);
        QCOMPARE(result.totalTime, 115.0);
        COMPARE_NEAR(result.lapTimes.at(1), 54.99, 1e-9);
    }

    void motionWithinATickIsThatOfTheCircleDriven()
    {
        constexpr double radius = 80;
        constexpr double rate = 0.5;
        constexpr double tick = 0.02;
        // The yaw wraps in the middle of this tick.
        const auto at = [](double time) {
            const double angle = pi / 2 - rate * tick / 2 + rate * time;
            return Placement{Vec3{std::cos(angle), std::sin(angle), 0} * radius,
                             {0.1, 0, wrapAngle(angle + pi / 2)},
                             Vec3{-std::sin(angle), std::cos(angle), 0} * radius * rate};
        };
        CarPath path;
        path.put(at(0));
        path.moveTo(at(tick));
        for (const double share : {0.0, 0.3, 0.5, 1.0}) {
            const Motion motion = path.at(share, tick);
            const Placement truth = at(share * tick);
            COMPARE_NEAR((motion.pose.position - truth.position).length(), 0, 1e-5);
            COMPARE_NEAR((motion.pose.forward() - truth.velocity.normalized()).length(), 0, 1e-9);
            COMPARE_NEAR((motion.velocity - truth.velocity).length(), 0, 1e-3);
            COMPARE_NEAR((motion.acceleration + truth.position * rate * rate).length(), 0, 0.11);
            COMPARE_NEAR((motion.angularVelocity - Vec3{0, 0, rate}).length(), 0, 1e-9);
        }
    }

    void namesADriverWhoseRaysAreNotNumbers()
    {
        Paddock paddock({1});
        paddock.drivers[0].setup.rayAnglesDeg[3] = notSent;
        try {
            paddock.run();
            QFAIL("it was accepted");
        } catch (const std::runtime_error& error) {
            VERIFY_CONTAINS(QString(error.what()), "strategy car1 (scripted): a ray angle");
        }
    }
};

SIMWRIGHT_SUITE(HarnessTest)
#include "HarnessTest.moc"
