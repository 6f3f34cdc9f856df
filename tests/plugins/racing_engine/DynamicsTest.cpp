#include "Circuit.h"
#include "plugins/strategies/simple_driver/SimpleDriver.h"

using namespace simwright;
using namespace simwright::racing;
using namespace simwright::testing;

namespace {

constexpr double gravity = 9.80665;
constexpr double mass = 1244;
/// With what it takes to spin the wheels up.
constexpr double rollingMass = mass + 4 * 1.22 / (0.329 * 0.329);

EmbeddedOptions inVacuum()
{
    return {.car = {.bodyDrag = 0, .groundEffect = 0, .frontWingDeg = 0, .rearWingDeg = 0},
            .fuel = false,
            .lapTimeLimit = false};
}

Track withRoad(Track track, double friction, double rollingResistance)
{
    track.surfaces[track.pieces[0].surface] = {"road", friction, rollingResistance};
    return track;
}

/// One car behind the other, 30 m apart.
Track singleFile(Track track)
{
    track.grid = {.abreast = 1, .rowSpacing = 30};
    return track;
}

/// Follows the middle of the road at a steady speed.
void circle(Circuit& circuit, double kmh, double seconds)
{
    const Sensors& sensors = circuit.sensors();
    while (seconds > 0)
        seconds -= circuit.tick({circuit.cruise(kmh, 0.035 + sensors.angle - 0.3 * sensors.trackPos)});
}

} // namespace

/// The embedded engine against closed forms and its own rules.
class DynamicsTest : public QObject {
    Q_OBJECT

private slots:
    void coastingFollowsTheDragLaw()
    {
        Circuit circuit(withRoad(dragStrip(30), 1.2, 0), {.fuel = false});
        circuit.accelerateTo(250);
        circuit.hold({.gear = 0}, 0.2);
        const double from = circuit.speed();
        const double began = circuit.sensors().curLapTime;
        circuit.hold({.gear = 0}, 20);
        COMPARE_NEAR(circuit.speed(),
                     1 / (1 / from + 0.673 * (circuit.sensors().curLapTime - began) / rollingMass), 0.05);
    }

    void aSlopeRollsACarThatIsNotBraked()
    {
        Track track = withRoad(dragStrip(30), 1.2, 0);
        for (TrackPiece& piece : track.pieces)
            piece.height = {-0.2 * piece.station, -0.2 * (piece.station + piece.length)};
        Circuit circuit(track, inVacuum());
        circuit.hold({.brake = 1, .gear = 0}, 1);
        QCOMPARE(circuit.sensors().distRaced, 0.0);
        COMPARE_NEAR(circuit.car().placement.rollPitchYaw.y, std::atan(0.2), 1e-9);
        const double began = circuit.sensors().curLapTime;
        circuit.hold({.gear = 0}, 4);
        COMPARE_NEAR(circuit.speed(),
                     gravity * std::sin(std::atan(0.2)) * mass / rollingMass *
                         (circuit.sensors().curLapTime - began),
                     0.03);
    }

    void brakingScalesWithTheSurface()
    {
        const auto slowing = [](double friction) {
            EmbeddedOptions options = inVacuum();
            options.car.massCentreHeight = 0;
            Circuit circuit(withRoad(dragStrip(30), friction, 0), options);
            circuit.accelerateTo(100);
            circuit.hold({.brake = 1, .gear = 0}, 0.5);
            const double before = circuit.speed();
            const double seconds = circuit.tick({{.brake = 1, .gear = 0}});
            return (before - circuit.speed()) / seconds;
        };
        // A locked wheel has a slip of 1.
        const double formula = std::sin(1.41 * std::atan(0.3 * 14.19 + 0.7 * std::atan(14.19)));
        const double loadFactor = 0.8 + 0.8 * std::pow(0.25, mass / 1150 / 1.2);
        for (const double friction : {0.4, 0.8})
            COMPARE_NEAR(slowing(friction), gravity * friction * 1.6 * 1.05 * 1.3 * formula * loadFactor,
                         0.02);
    }

    void slowTurnsFollowAckermann()
    {
        Circuit circuit(dragStrip(200));
        for (int i = 0; i < 200; ++i)
            circuit.tick({circuit.cruise(15, 0.5)});
        const double yaw = circuit.car().placement.rollPitchYaw.z;
        const double seconds = circuit.tick({circuit.cruise(15, 0.5)});
        const double yawRate = wrapAngle(circuit.car().placement.rollPitchYaw.z - yaw) / seconds;
        COMPARE_NEAR(circuit.speed() / yawRate, 2.64 / std::tan(radians(10.5)) + 0.84, 0.3);
    }

    void bankingTakesTheLoadOffTheTyres()
    {
        // At the speed of a bank, sqrt(g r tan), the tyres carry nothing sideways, so they do not slip.
        const double kmh = 3.6 * std::sqrt(gravity * 200 * std::tan(radians(20)));
        const auto rearSlip = [&](double banking) {
            Circuit circuit(ring(200, 15, banking), inVacuum());
            circle(circuit, kmh, 40);
            return circuit.sensors().speedY / circuit.sensors().speedX -
                   0.52 * 2.64 * std::cos(banking) / 200;
        };
        COMPARE_NEAR(rearSlip(radians(-20)), 0, 3e-4);
        QVERIFY(rearSlip(0) < -0.005);
    }

    void gearsTieTheEngineToTheWheels()
    {
        Circuit circuit(dragStrip(30));
        circuit.hold({.accel = 1, .clutch = 1}, 1);
        QCOMPARE(circuit.speed(), 0.0);
        COMPARE_NEAR(circuit.sensors().rpm, 9583.95, 0.01);
        circuit.hold({.accel = 1, .gear = 2}, 10);
        COMPARE_NEAR(circuit.speed(), 9152 * pi / 30 / (1.9 * 4.5) * 0.3276, 0.4);
        circuit.hold({.accel = std::nan(""), .brake = 7, .gear = 7}, 3);
        QCOMPARE(std::pair(circuit.sensors().gear, circuit.speed()), std::pair(2, 0.0));
        circuit.hold({.accel = 1, .gear = -1}, 1);
        QVERIFY(circuit.speed() < -3);
    }

    void carsAreRemovedByTheRules()
    {
        Circuit dry(dragStrip(30), {.car = {.fuel = 0.05}});
        dry.hold({.accel = 1, .gear = 2}, 10);
        QCOMPARE(dry.car().status, CarStatus::Removed);
        QCOMPARE(dry.sensors().fuel, 0.0);

        Circuit idle(ring(100, 6));
        idle.hold({}, 200);
        QCOMPARE(idle.car().status, CarStatus::Removed);
        COMPARE_NEAR(idle.sensors().curLapTime, 84.5 + 20 * pi, 0.03);

        for (const bool damage : {true, false}) {
            Track track = dragStrip(30);
            track.surfaces[track.pieces[0].right.barrierSurface].damage = 1000;
            Circuit crash(track, {.damage = damage});
            crash.accelerateTo(150);
            crash.hold({.steer = -0.3, .gear = 0}, 3);
            QVERIFY(crash.sensors().damage > 10000);
            QCOMPARE(crash.car().status, damage ? CarStatus::Removed : CarStatus::Racing);
        }
    }

    void aRearEndHitKeepsMomentum()
    {
        Circuit circuit(singleFile(withRoad(dragStrip(30), 1.2, 0)), inVacuum(), 2);
        while (circuit.speed(1) < 10)
            circuit.tick({{.gear = 0}, {.accel = 1}});
        circuit.hold({.gear = 0}, 0.1);
        const double closing = circuit.speed(1);
        circuit.hold({.gear = 0}, 3);
        COMPARE_NEAR(circuit.speed(0) + circuit.speed(1), closing, 0.02);
        QVERIFY(circuit.speed(0) > circuit.speed(1));
        for (const int car : {0, 1}) {
            COMPARE_NEAR(circuit.sensors(car).damage, 2 * closing * closing, 1.5);
            COMPARE_NEAR(circuit.sensors(car).angle, 0, 1e-6);
        }
    }

    void aRetiredCarIsOutOfTheWay()
    {
        Circuit circuit(singleFile(dragStrip(30)), {}, 2);
        QCOMPARE(circuit.sensors(1).racePos, 2);
        circuit.engine->retire(0);
        circuit.hold({.accel = 1}, 5);
        QCOMPARE(circuit.sensors(0).distRaced, 0.0);
        QCOMPARE(std::pair(circuit.sensors(1).damage, circuit.sensors(1).racePos), std::pair(0.0, 1));
    }

    void wildDrivingStaysBetweenTheBarriers_data()
    {
        QTest::addColumn<int>("kind");
        QTest::newRow("the usual car") << 0;
        QTest::newRow("light, tall and grippy") << 1;
        QTest::newRow("light wheels and short gears") << 2;
    }

    void wildDrivingStaysBetweenTheBarriers()
    {
        QFETCH(int, kind);
        const CarSetup setups[] = {{},
                                   {.mass = 200,
                                    .massCentreHeight = 1,
                                    .yawInertia = 200,
                                    .wheelbase = 1.5,
                                    .groundEffect = 10,
                                    .tyreGrip = 4,
                                    .tyreB = 40},
                                   {.engineInertia = 2,
                                    .finalDrive = 10,
                                    .clutchDamping = 5000,
                                    .differentialLock = 1,
                                    .wheelInertia = 0.2}};
        Circuit circuit(ring(120, 6, radians(-8)),
                        {.car = setups[kind], .damage = false, .lapTimeLimit = false}, mostCars);
        Random random(kind, "wild");
        std::vector<Action> actions(mostCars);
        for (int tick = 0; tick < 6000; ++tick) {
            actions[random.below(mostCars)] = {random.uniform(0, 3), random.uniform(-6, 1),
                                               random.uniform(-4, 1), random.uniform(-0.5, 0.5),
                                               int(random.below(4)) - (tick % 7 == 0 ? 1 : 0)};
            circuit.tick(actions);
            for (const CarState& car : circuit.engine->cars()) {
                COMPARE_NEAR(std::hypot(car.placement.position.x, car.placement.position.y), 120, 13);
                COMPARE_NEAR(car.placement.velocity.length(), 0, 100);
            }
        }
        QVERIFY(circuit.sensors().damage > 0);
    }

    void sensorsHaveScrsSigns()
    {
        Circuit circuit(dragStrip(30), {}, 2);
        const Sensors& pole = circuit.sensors(0);
        COMPARE_NEAR(pole.trackPos, 1 / 3.0, 1e-9);
        COMPARE_NEAR(pole.track[0], 10, 1e-6);
        COMPARE_NEAR(pole.track[12], 20 / std::sin(radians(30)), 1e-6);
        QCOMPARE(pole.track[9], 200.0);
        // The other car is 10 m behind and 10 m to the right.
        COMPARE_NEAR(pole.opponents[31], std::sqrt(200), 1e-6);
        COMPARE_NEAR(circuit.sensors(1).opponents[13], std::sqrt(200), 1e-6);
        QCOMPARE(std::ranges::count(pole.opponents, 200.0), 35);

        circuit.tick({{.focusDeg = -30}, {}});
        COMPARE_NEAR(pole.focus[0], 10 / std::sin(radians(32)), 1e-6);
        circuit.hold({.focusDeg = -30}, 0.9);
        QCOMPARE(pole.focus[0], noReading);

        circuit.hold({.accel = 1, .steer = 0.3}, 1);
        QVERIFY(pole.angle < 0 && pole.wheelSpinVel[0] > pole.wheelSpinVel[1]);
    }

    void raysAreBlindOffTheRoad()
    {
        Circuit circuit(ring(100, 3));
        for (int i = 0; i < 500 && !circuit.sensors().isOffTrack(); ++i)
            circuit.tick({{.accel = 0.5}});
        QCOMPARE(std::ranges::count(circuit.sensors().track, noReading), rayCount);
    }

    void noiseHasItsSpreadAndRepeats()
    {
        const auto readings = [](std::uint64_t seed) {
            Circuit circuit(dragStrip(30), {.sensorNoise = true, .noiseSeed = seed});
            std::vector<double> values;
            for (int i = 0; i < 4000; ++i) {
                circuit.tick({{}});
                values.push_back(circuit.sensors().track[0]);
            }
            return values;
        };
        double squares = 0;
        for (const double value : readings(1))
            squares += (value - 15) * (value - 15);
        COMPARE_NEAR(std::sqrt(squares / 4000), 1.5, 0.06);
        QVERIFY(readings(1) == readings(1) && readings(1) != readings(2));
    }

    void aFlyingLapTakesLengthOverSpeed()
    {
        Circuit circuit(ring(150, 6));
        circle(circuit, 60, 130);
        const Vec3& position = circuit.car().placement.position;
        COMPARE_NEAR(circuit.sensors().lastLapTime,
                     2 * pi * std::hypot(position.x, position.y) / circuit.car().placement.velocity.length(),
                     0.02);
    }

    void simpleDriverBacksOutWhenStuck()
    {
        SimpleDriver driver;
        const Sensors askew{.angle = -0.6, .gear = 2, .rpm = 4000, .trackPos = 1.2};
        for (int i = 0; i < 25; ++i)
            QCOMPARE(driver.drive(askew), (Action{.accel = 0.3, .steer = -1, .gear = 2}));
        QCOMPARE(driver.drive(askew), (Action{.accel = 1, .steer = 1, .gear = -1}));
        QCOMPARE(driver.drive({.angle = -0.6, .trackPos = -1.2}),
                 (Action{.accel = 1, .steer = -1, .gear = 1}));
    }
};

SIMWRIGHT_SUITE(DynamicsTest)
#include "DynamicsTest.moc"
