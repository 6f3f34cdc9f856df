#include "tests/core/engine/Yard.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

/// Rangers of all beams, mounts and timings. The yard gives no temperature, so `temperature` "world" reads as
/// "given" does, but makes no promise.
QJsonObject randomLayout(int seed, const QString& temperature, bool promisesRest)
{
    Random random(static_cast<std::uint64_t>(seed), "layout");
    const auto pick = [&](const QJsonArray& choices) {
        return choices[static_cast<qsizetype>(random.below(static_cast<std::uint64_t>(choices.size())))];
    };
    QJsonArray sensors;
    for (int i = 0; i < 40; ++i) {
        const QString mount = pick({"default", "default", "upper", "upper", "post", "crate"}).toString();
        sensors.append(QJsonObject{
            {"id", "s" + QString::number(i)},
            {"type", "ultrasonic"},
            {"mount", mount},
            {"position", QJsonArray{random.uniform(-4, 4), random.uniform(-4, 4), random.uniform(0.5, 2.7)}},
            {"rotation_deg",
             QJsonArray{0, pick({90, 90, 0, random.uniform(-90, 90)}), random.uniform(0, 360)}},
            {"beam", pick({"cylinder", "cylinder", "cone"})},
            {"rate_hz", pick({10, 10, 3, 37})},
            {"phase_s", pick({0, 0, 0.033})},
            {"latency_s", pick({0, 0, 0.25})},
            {"temperature", temperature},
            {"errors", QJsonObject{{"quantum", 0}, {"noise_sd", pick({0, 0.01})}, {"outlier_share", 0.05}}}});
    }
    return {{"seed", seed},
            {"duration_s", 30},
            {"world", QJsonObject{{"type", "yard"}, {"promises_rest", promisesRest}}},
            {"sensors", sensors}};
}

/// A ranger that looks down at bare floor from `height`, far from the crates.
QJsonObject overFloor(double height, const QByteArray& errors, const QByteArray& commands = {})
{
    return yardScenario(R"("duration_s": 2, "sensors": [{"id": "s", "type": "ultrasonic", "min_range_m": 0,
        "beam_width_m": 0.01, "rotation_deg": [0, 90, 0], "position": [-9.5, 9.5, )" +
                        QByteArray::number(height, 'g', 17) + R"(], "errors": {)" + errors +
                        R"(}}], "commands": [)" + commands + ']');
}

std::vector<double> rangesOf(const FinishedRun& run)
{
    const Signal& range = run.channel("s.range");
    std::vector<double> values(range.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = range.value(i);
    return values;
}

} // namespace

class SensorBankTest : public QObject {
    Q_OBJECT

private slots:
    void reuseAndRestChangeNoBit()
    {
        for (int seed = 1; seed <= 12; ++seed) {
            const FinishedRun plain = runYard(randomLayout(seed, "world", false));
            const FinishedRun thrifty = runYard(randomLayout(seed, "given", true));
            const auto expected = plain.record->store().streams();
            const auto actual = thrifty.record->store().streams();
            QCOMPARE(actual.size(), 40);
            int changes = 0;
            for (std::size_t i = 0; i < actual.size(); ++i) {
                QVERIFY2(bitsOf(*actual[i]) == bitsOf(*expected[i]),
                         qPrintable(QString("seed %1, sensor %2").arg(seed).arg(i)));
                for (std::size_t row = 1; row < actual[i]->size(); ++row)
                    changes += actual[i]->row(row)[1] != actual[i]->row(row - 1)[1] ? 1 : 0;
            }
            QVERIFY(changes > 300);
            QCOMPARE(thrifty.summary.digest, plain.summary.digest);
            QVERIFY(thrifty.summary.metrics.at("motions_asked") <
                    plain.summary.metrics.at("motions_asked") / 3);

            const Catalog all = catalogOf(*plain.record);
            const Catalog awake = catalogOf(*thrifty.record);
            for (std::size_t i = 0; i < all.bodies.size(); ++i)
                QVERIFY(!all.bodies[i].poses ||
                        bitsOf(*awake.bodies[i].poses) == bitsOf(*all.bodies[i].poses));
        }
    }

    void aSteadySensorIsAskedOnlyWhenItsBeamIsDisturbed()
    {
        const FinishedRun run = runYard(yardScenario(R"("duration_s": 60, "sensors": [
            {"id": "aside", "type": "spy", "position": [0, 0, 30]},
            {"id": "amid", "type": "spy", "position": [0, 0, 0.5]},
            {"id": "wary", "type": "spy", "position": [0, 0, 30], "promises": false}])"));
        QCOMPARE(run.summary.metrics.at("sensors.aside.asked.count"), 601.0);
        QCOMPARE(run.summary.metrics.at("sensors.aside.asked.max"), 1.0);
        QCOMPARE(run.summary.metrics.at("sensors.wary.asked.max"), 601.0);
        const double amid = run.summary.metrics.at("sensors.amid.asked.max");
        QVERIFY2(amid > 10 && amid < 300, qPrintable(QString::number(amid)));
    }

    void neighboursAreThoseThatEveryPairGives()
    {
        Random random(1, "spies");
        QJsonArray sensors;
        for (int i = 0; i < 60; ++i)
            sensors.append(
                QJsonObject{{"id", "s" + QString::number(i)},
                            {"type", "spy"},
                            {"promises", false},
                            {"mount", QStringList{"default", "post", "crate"}[i % 3]},
                            {"position", QJsonArray{random.uniform(-4, 4), random.uniform(-4, 4), 0}},
                            {"rate_hz", 1},
                            {"phase_s", i % 2 * 0.25},
                            {"radius_m", 3}});
        QJsonObject scenario = yardScenario(R"("duration_s": 20)");
        scenario["sensors"] = sensors;
        // Scripted commands end a step at each whole second, so the record has exact poses there.
        QJsonArray pauses;
        for (int second = 1; second < 20; ++second)
            pauses.append(QJsonObject{{"type", "set_errors"}, {"at_s", second}});
        scenario["commands"] = pauses;
        const FinishedRun run = runYard(scenario);
        const Catalog catalog = catalogOf(*run.record);
        for (const SensorTrack& sensor : catalog.sensors) {
            const Signal& count = run.channel(sensor.id + ".neighbours");
            for (std::size_t i = 0; count.time(0) == 0s && i < count.size(); ++i) {
                const Time now = count.time(i);
                double expected = 0;
                double wait = 0;
                for (const SensorTrack& other : catalog.sensors) {
                    const Signal& fired = run.channel(other.id + ".asked");
                    const Vec3 apart = poseAt(catalog, other.mount, now) * other.pose.position -
                                       poseAt(catalog, sensor.mount, now) * sensor.pose.position;
                    const bool isGone = other.mount.body != BodyId::None &&
                                        catalog.bodies[static_cast<std::size_t>(other.mount.body)].died < now;
                    if (&other == &sensor || isGone || apart.length() > 3)
                        continue;
                    ++expected;
                    wait += fired.time(0) == 0s ? 1 : 0.25;
                }
                QCOMPARE(count.value(i), expected);
                QCOMPARE(run.channel(sensor.id + ".wait").value(i), wait);
            }
        }
    }

    void aRowReadsAsItsMembersDoAlone()
    {
        const QByteArray common =
            R"("type": "ultrasonic", "rotation_deg": [0, 90, 0], "errors": {"noise_sd": 0.1}, )";
        const FinishedRun row = runYard(yardScenario(R"("sensors": [{"id": "r", )" + common + R"(
            "position": [-3, 0, 2], "row": {"to": [3, 0, 2], "count": 4, "overrides": {"1": {"rate_hz": 3}}}}])"));
        const auto member = [&](const QByteArray& id, const QByteArray& more) {
            return R"({"id": )" + ('"' + id + '"') + ", " + common + more + '}';
        };
        const FinishedRun alone = runYard(yardScenario(
            R"("sensors": [)" + member("r_1", R"("position": [-3, 0, 2], "rate_hz": 3)") + ',' +
            member("r_2", R"("position": [-1, 0, 2])") + ',' + member("r_3", R"("position": [1, 0, 2])") +
            ',' + member("r_4", R"("position": [3, 0, 2])") + ']'));
        QCOMPARE(row.summary.digest, alone.summary.digest);
    }

    void aSixBitCodeRoundsUpAndSaturates()
    {
        const auto reading = [](double height, const QByteArray& rounding) {
            return rangesOf(runYard(overFloor(height, R"("quantum": 0.1, "saturates": true,
                "saturation_min": 0.2, "saturation_max": 6.5, "rounding": )" +
                                                          ('"' + rounding + '"'))))
                .back();
        };
        for (int centimetres = 5; centimetres < 760; centimetres += centimetres % 10 == 1 ? 9 : 1) {
            const double height = centimetres / 100.0;
            QCOMPARE(reading(height, "up"), std::clamp((centimetres + 9) / 10, 2, 65) / 10.0);
            QCOMPARE(reading(height, "down"), std::clamp(centimetres / 10, 2, 65) / 10.0);
        }
        QCOMPARE(reading(2.44, "nearest"), 2.4);
        QCOMPARE(reading(2.46, "nearest"), 2.5);
        QVERIFY(isNoReturn(reading(8, "up")));
        VERIFY_CONTAINS(
            inputErrorOf([] { runYard(overFloor(1, R"("saturates": true, "saturation_min": 11)")); }),
            "sensors.s.errors.saturation_min: it must not be above");
    }

    void changedErrorsKeepTheirRandomStreams()
    {
        const std::vector<double> unchanged =
            rangesOf(runYard(overFloor(2, R"("quantum": 0, "noise_sd": 0.1)")));
        const std::vector<double> changed =
            rangesOf(runYard(overFloor(2, R"("quantum": 0, "noise_sd": 0.1)",
                                       R"({"type": "set_errors", "at_s": 1, "errors": {"bias": 5}})")));
        for (std::size_t i = 0; i < changed.size(); ++i)
            COMPARE_NEAR(changed[i] - unchanged[i], i > 10 ? 5 : 0, 1e-12);

        QString failure;
        try {
            runYard(overFloor(2, "", R"({"type": "set_errors", "errors": {"outlier_shar": 0.1}})"));
        } catch (const std::exception& error) {
            failure = error.what();
        }
        VERIFY_CONTAINS(failure, "world plugin 'yard' failed: errors.outlier_shar: there is no such setting");
    }

    void faultsAreRecordedAndHoldFromTheStart()
    {
        const FinishedRun run = runYard(overFloor(2, R"("quantum": 0, "noise_sd": 0.1, "fault": "stuck")", R"(
            {"type": "set_fault", "at_s": 0.5, "sensor": "s", "fault": "stuck"},
            {"type": "set_errors", "at_s": 1, "errors": {"fault": "none"}},
            {"type": "set_errors", "at_s": 1.5, "errors": {"bias": 1}})"));
        const std::vector<double> ranges = rangesOf(run);
        QCOMPARE(std::ranges::count(ranges, ranges[0]), 11);
        const std::vector<Since<Fault>> faults = catalogOf(*run.record).sensors[0].faults;
        QCOMPARE(faults.size(), 2);
        QVERIFY(faults[0].time == 0s && faults[0].value == Fault::Stuck);
        QVERIFY(faults[1].time == 1s && faults[1].value == Fault::None);
    }
};

SIMWRIGHT_SUITE(SensorBankTest)
#include "SensorBankTest.moc"
