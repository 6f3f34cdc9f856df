#include "Rig.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

QJsonObject ranger(const QJsonObject& settings, const QString& id = "s")
{
    return sensor("ultrasonic", settings, id);
}

double readingOf(const QJsonArray& objects, const QJsonObject& settings = {}, const QJsonObject& world = {})
{
    return runRig(objects, {ranger(settings)}, 0.1, world).channel("s.range").value(0);
}

/// The shares of the readings of "s", by how they stand to the truth.
struct Shares {
    double right = 0;
    double tooShort = 0;
    double tooLong = 0;
    double lost = 0;

    explicit Shares(const FinishedRun& run)
    {
        const Signal& range = run.channel("s.range");
        for (std::size_t i = 0; i < range.size(); ++i) {
            const double error = range.value(i) - run.channel("s.range.true").value(i);
            double& share =
                !isValue(error) ? lost : (std::abs(error) < 0.006 ? right : (error < 0 ? tooShort : tooLong));
            share += 1 / static_cast<double>(range.size());
        }
    }
};

/// Two rangers side by side, 2.4 m from a wall.
FinishedRun runBeside(QJsonObject neighbour, bool crossTalk = true, const QString& type = "ultrasonic")
{
    if (!neighbour.contains("position"))
        neighbour["position"] = toJson({0, 1, 0});
    return runRig({wallAt(2.4)}, {ranger({{"cross_talk", crossTalk}}), sensor(type, neighbour, "other")}, 20);
}

} // namespace

class UltrasonicTest : public QObject {
    Q_OBJECT

private slots:
    void readsAWallInCentimetresAtTenHertz()
    {
        const FinishedRun run = runRig({wallAt(2.403)}, {ranger({})}, 1);
        QCOMPARE(run.channel("s.range").value(0), 2.4);
        QCOMPARE(run.channel("s.range").time(1), fromSeconds(0.1));
        COMPARE_NEAR(run.channel("s.range.true").value(0), 2.403, 1e-6);
    }

    void keepsToItsRange()
    {
        const FinishedRun near = runRig({wallAt(0.07)}, {ranger({})});
        QCOMPARE(near.channel("s.range").value(0), 0.2);
        COMPARE_NEAR(near.channel("s.range.true").value(0), 0.07, 1e-6);
        QCOMPARE(readingOf({wallAt(7.64)}), 7.64);
        QVERIFY(isNoReturn(readingOf({wallAt(7.66)})));
        VERIFY_CONTAINS(inputErrorOf([] { readingOf({}, {{"max_range_m", 0.1}}); }), "sensors.s.min_range_m");
    }

    void seesAThinPoleOnlyWithinItsBeam()
    {
        const auto withPole = [](double x, double y, const QString& beam) {
            return readingOf({wallAt(5), box("pole", {x + 0.002, y + 0.002, 0}, {0.004, 0.004, 3})},
                             {{"beam", beam}});
        };
        QCOMPARE(withPole(1, 0.29, "cylinder"), 1.0);
        QCOMPARE(withPole(1, 0.31, "cylinder"), 5.0);
        // The cone reaches 15 degrees to each side: 0.268 m at 1 m, and 0.804 m at 3 m.
        QCOMPARE(withPole(1, 0.29, "cone"), 5.0);
        COMPARE_NEAR(withPole(3, 0.79, "cone"), std::hypot(3, 0.79), 0.005);
    }

    void doesNotHearTheWallThatItIsTurnedOn()
    {
        const auto turnedBy = [](double yaw) {
            return readingOf({wallAt(5), box("behind", {-0.105, 0, 0}, {0.2, 20, 3})},
                             {{"rotation_deg", QJsonArray{0, 0, yaw}}});
        };
        // The beam's near edge meets the far wall first.
        for (const double yaw : {2.0, 20.0})
            COMPARE_NEAR(turnedBy(yaw), 5 / std::cos(radians(yaw)) - 0.3 * std::tan(radians(yaw)), 0.006);
        QCOMPARE(turnedBy(60), 0.2);
    }

    void readsLongInColdAirAndShortInWarm()
    {
        for (const auto& [celsius, expected] : {std::pair(-20, 2.59), {0, 2.50}, {30, 2.37}}) {
            const QJsonObject air{{"air_temperature_c", celsius}};
            QCOMPARE(readingOf({wallAt(2.4)}, {{"temperature", "given"}, {"air_temperature_c", celsius}}),
                     expected);
            QCOMPARE(readingOf({wallAt(2.4)}, {{"temperature", "world"}}, air), expected);
            QCOMPARE(readingOf({wallAt(2.4)}, {}, air), 2.4);
        }
    }

    void reachesAsFarAsSoundGoesWhileItListens()
    {
        QVERIFY(isNoReturn(readingOf({wallAt(7.3)}, {{"temperature", "given"}, {"air_temperature_c", -20}})));
        QCOMPARE(readingOf({wallAt(7.7)}, {{"temperature", "given"}, {"air_temperature_c", 30}}), 7.61);
    }

    void mostlyReadsTooLongAtASlant()
    {
        for (const auto& [slant, right] : {std::pair(0, 0.92), {20, 0.92}, {30, 0.62}, {40, 0.02}}) {
            QJsonObject settings{{"rotation_deg", toJson({0, 0, 1.0 * slant})}, {"rate_hz", 1000}};
            QCOMPARE(Shares(runRig({wallAt(1)}, {ranger(settings)})).right, 1.0);
            settings["slant_echoes"] = true;
            const Shares shares(runRig({wallAt(1)}, {ranger(settings)}, 5));
            COMPARE_NEAR(shares.right, right, 0.02);
            QCOMPARE(shares.tooShort, 0.0);
            QVERIFY(shares.lost > 0 && shares.tooLong > 4 * shares.lost);
        }
    }

    void followsAMirroredPulseToTheNextSurface()
    {
        const QJsonObject settings{{"rotation_deg", toJson({0, 0, 60})},
                                   {"beam_width_m", 0.001},
                                   {"slant_echoes", true},
                                   {"slant_lost_share", 0}};
        // Mirrored in the wall, the pulse keeps its heading along Y until it is 3 m up.
        COMPARE_NEAR(readingOf({wallAt(1), box("side", {0, 3.5, 0}, {10, 1, 10})}, settings),
                     3 / std::sin(radians(60)), 0.01);
    }

    void hearsAFreeRunningNeighbourNowAndThen()
    {
        // Their firings slide past each other every 2 s, and the pulse is heard for 13 ms of each 100.
        const FinishedRun run = runBeside({{"rate_hz", 10.5}, {"phase_s", 0.001}});
        COMPARE_NEAR(Shares(run).tooShort, 0.13, 0.04);
        QCOMPARE(Shares(run).tooLong, 0.0);
        const Signal& range = run.channel("s.range");
        for (std::size_t i = 20; i + 20 < range.size(); ++i)
            COMPARE_NEAR(range.value(i + 20), range.value(i), 0.011);
    }

    void timesAPhantomByThePulsesPath()
    {
        // Fired 5 ms earlier, it comes by the wall: 2.6 m there and 2.4 m back, at 58 us a centimetre of
        // range.
        const QJsonObject early{{"phase_s", 0.095}};
        COMPARE_NEAR(runBeside(early).channel("s.range").value(1), 2.5 - 0.005 / 58e-4, 0.02);
        QCOMPARE(Shares(runBeside(early, false)).right, 1.0);
        QCOMPARE(Shares(runBeside(early, true, "lidar")).right, 1.0);

        const QJsonObject facing{
            {"phase_s", 0.002}, {"position", toJson({2, 0, 0})}, {"rotation_deg", toJson({0, 0, 180})}};
        COMPARE_NEAR(runBeside(facing).channel("s.range").value(1), 1 + 0.002 / 58e-4, 0.006);
    }

    void hearsNoNeighbourThatFiresTogetherOrInTurn()
    {
        QCOMPARE(Shares(runBeside({{"position", toJson({1, 1, 0})}})).right, 1.0);
        QCOMPARE(Shares(runBeside({{"phase_s", 0.05}})).right, 1.0);
    }
};

SIMWRIGHT_SUITE(UltrasonicTest)
#include "UltrasonicTest.moc"
