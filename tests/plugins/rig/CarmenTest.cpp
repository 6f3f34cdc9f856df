#include "Bench.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

QByteArray numbers(const std::vector<double>& values, int places = 6)
{
    QByteArray text;
    for (const double value : values)
        text += ' ' + QByteArray::number(value, 'f', places);
    return text;
}

QByteArray stamp(double time)
{
    return numbers({time}) + " host 0.5\n";
}

QByteArray counted(const std::vector<double>& ranges)
{
    return ' ' + QByteArray::number(ranges.size()) + numbers(ranges, 3);
}

QByteArray flaser(const std::vector<double>& ranges, double time, const QByteArray& poses = " 1 2 0.5 0 0 0")
{
    return "FLASER" + counted(ranges) + poses + stamp(time);
}

/// `config` is the first angle, field of view, step and greatest range.
QByteArray configured(const QByteArray& type, const std::vector<double>& config,
                      const std::vector<double>& ranges, double time, const QByteArray& poses = {})
{
    return type + " 0" + numbers(config) + " 0.01 0" + counted(ranges) + " 2 7 7" +
           (poses.isEmpty() ? poses : poses + " 0 0 0.5 0.3 1e6") + stamp(time);
}

/// Distinct ranges from 1 m up, 1 cm apart.
std::vector<double> slope(int beams)
{
    std::vector<double> ranges(beams);
    for (int beam = 0; beam < beams; ++beam)
        ranges[beam] = 1 + beam / 100.0;
    return ranges;
}

/// A synthetic drive round a room of 9 by 6 m with a window, whose scans have 5 mm of noise.
QByteArray roomLog(int beams, double fovDeg, const std::function<double(int)>& timeOf)
{
    Random random(1, "room");
    const double first = radians(-fovDeg / 2);
    const double step = radians(fovDeg) / (beams - beams % 2);
    QByteArray log = "# CARMEN Logfile\n";
    for (int scan = 0; scan < 80; ++scan) {
        const Vec3 at{2 * std::cos(scan * 0.1), std::sin(scan * 0.1), 0};
        const double yaw = wrapAngle(scan * 0.1 + 2);
        std::vector<double> ranges(beams);
        for (int beam = 0; beam < beams; ++beam) {
            const Vec3 way = Quat::fromYaw(yaw + first + beam * step) * Vec3{1, 0, 0};
            const double range = std::min((std::copysign(4.52, way.x) - at.x) / way.x,
                                          (std::copysign(3.01, way.y) - at.y) / way.y);
            const Vec3 hit = at + way * range;
            ranges[beam] = hit.x > 0 && std::abs(hit.y) < 0.5 ? 50 : random.normal(range, 0.005);
        }
        const QByteArray poses = numbers({at.x, at.y, yaw, 0, 0, 0});
        log += fovDeg == 180 ? flaser(ranges, timeOf(scan), poses)
                             : configured("ROBOTLASER1", {first, radians(fovDeg), step, 50}, ranges,
                                          timeOf(scan), poses);
    }
    return log;
}

std::vector<double> sampleOf(const LoadedLog& log, const QString& channel, std::size_t index = 0)
{
    const Signal* signal = log.store->find(channel);
    if (!signal || index >= signal->size())
        return {};
    return {signal->values(index).begin(), signal->values(index).end()};
}

QString warningsOf(const LoadedLog& log)
{
    QString text;
    for (const Problem& warning : log.warnings)
        text += warning.text() + '\n';
    return text;
}

} // namespace

class CarmenTest : public QObject {
    Q_OBJECT

    LoadedLog read(const QByteArray& content, const QJsonObject& options = {}) const
    {
        return loadLog({folder_.write("robot.log", content), "carmen", options}, builtinRegistry());
    }

    Scratch folder_;

private slots:
    void worksOutTheBeams_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<double>("firstDeg");
        QTest::addColumn<double>("stepDeg");
        const QByteArray halfDegree = "PARAM laser_front_laser_resolution 0.5 0 host 0\n";
        QTest::newRow("180") << flaser(slope(180), 1) << -90.0 << 1.0;
        QTest::newRow("181") << flaser(slope(181), 1) << -90.0 << 1.0;
        QTest::newRow("360") << flaser(slope(360), 1) << -90.0 << 0.5;
        QTest::newRow("361") << flaser(slope(361), 1) << -90.0 << 0.5;
        QTest::newRow("resolution") << halfDegree + flaser(slope(201), 1) << -50.0 << 0.5;
        QTest::newRow("stale resolution") << halfDegree + flaser(slope(181), 1) << -90.0 << 1.0;
        QTest::newRow("field of view")
            << halfDegree + "PARAM laser_front_laser_fov 90\n" + flaser(slope(181), 1) << -45.0 << 0.5;
        QTest::newRow("stated") << configured("RAWLASER1", {radians(-120), radians(240), radians(0.5), 30},
                                              slope(481), 1)
                                << -120.0 << 0.5;
    }

    void worksOutTheBeams()
    {
        QFETCH(QByteArray, log);
        QFETCH(double, firstDeg);
        QFETCH(double, stepDeg);
        const ScanLayout layout = read(log).store->find("scan")->info().scan;
        COMPARE_NEAR(degrees(layout.firstAngle), firstDeg, 1e-9);
        COMPARE_NEAR(degrees(layout.angleStep), stepDeg, 1e-9);
    }

    void findsTheCodeForNoReturn()
    {
        const auto noReturns = [&](std::vector<double> ranges, const QByteArray& head = {},
                                   const QJsonObject& options = {}) {
            std::ranges::copy(slope(170), std::back_inserter(ranges));
            return std::ranges::count(sampleOf(read(head + flaser(ranges, 1), options), "scan"), noReturn);
        };
        for (const double code : {81.83, 81.91, 81.92, 80.0, 50.0, 8.191, 5.6, 8191.0})
            QCOMPARE(noReturns({code, code, code, code}), 4);
        QCOMPARE(noReturns({81.83, 81.91, 0, -1, 60}), 4);
        QCOMPARE(noReturns({25.3}), 0);
        QCOMPARE(noReturns({2.69, 2.69, 2.69}), 0);
        QCOMPARE(noReturns({29.9, 30, 31}, "PARAM robot_front_laser_max 30 0 host 0\n"), 2);
        QCOMPARE(noReturns({9, 50, 50, 50}, {}, {{"no_return_m", 9}}), 4);
    }

    void asksForTheUnitOfLongRanges()
    {
        const QByteArray log = flaser({1500, 2500, 8191}, 1);
        VERIFY_CONTAINS(inputErrorOf([&] { read(log); }), "option unit");
        QCOMPARE(sampleOf(read(log, {{"unit", "mm"}}), "scan"), (std::vector{1.5, 2.5, noReturn}));
    }

    void takesOneFormOfEachScanAndTheRearLaserToo()
    {
        const std::vector<double> config{-1, 2, 1, 30};
        const QByteArray log = "ODOM 7 8 0 0 0 0" + stamp(1) + "TRUEPOS 5 6 0.1 7 8 0" + stamp(1) +
                               configured("RAWLASER1", config, {1, 2, 3}, 1) +
                               configured("ROBOTLASER1", config, {4, 5, 6}, 1, " 3 4 0.5 0 0 0") +
                               flaser({7, 8, 9}, 1) + "RLASER 2 1 2 3 4 2 0 0 0" + stamp(1);
        const LoadedLog all = read(log);
        QCOMPARE(sampleOf(all, "scan"), (std::vector{4.0, 5.0, 6.0}));
        QCOMPARE(sampleOf(all, "pose"), (std::vector{3.0, 4.0, 0.5}));
        QCOMPARE(sampleOf(all, "rear_pose"), (std::vector{3.0, 4.0, 2.0}));
        QCOMPARE(sampleOf(all, "true_pose"), (std::vector{5.0, 6.0, 0.1}));
        QCOMPARE(all.skippedLines, (std::vector<qint64>{3, 5}));
        QCOMPARE(sampleOf(read(log, {{"laser", "RAWLASER1"}}), "pose"), (std::vector{7.0, 8.0, 0.0}));
        VERIFY_CONTAINS(inputErrorOf([&] {
                            read(log, {{"laser", "RAWLASER2"}});
                        }),
                        "no sound line of that type");
    }

    void addsTheOffsetOnlyToARobotsPose()
    {
        const QByteArray log = "PARAM robot_frontlaser_offset 0.25 0 host 0\n" +
                               flaser({1}, 1, " 1 2 0 1 2 0") + flaser({1}, 2, " 1.25 2 0 1 2 0");
        QCOMPARE(sampleOf(read(log), "pose", 0), (std::vector{1.25, 2.0, 0.0}));
        QCOMPARE(sampleOf(read(log), "pose", 1), (std::vector{1.25, 2.0, 0.0}));
        QCOMPARE(sampleOf(read(log, {{"laser_offset", false}}), "pose", 0), (std::vector{1.0, 2.0, 0.0}));
    }

    void splitsInFileOrderAndKeepsTimesDistinct()
    {
        const QByteArray log = flaser({1}, 1e9 + 0.000002) + flaser({2}, 1e9 + 0.000002) + flaser({3}, 1e9) +
                               flaser({4}, 1e9 + 1);
        const LoadedLog even = read(log, {{"scans", "even"}});
        const LoadedLog odd = read(log, {{"scans", "odd"}});
        QCOMPARE(sampleOf(even, "scan", 0), std::vector{3.0});
        QCOMPARE(sampleOf(even, "scan", 1), std::vector{1.0});
        QCOMPARE(sampleOf(odd, "scan", 0), std::vector{2.0});
        QCOMPARE(even.store->find("scan")->time(1).count(), 1'000'000'000'000'002'000);
        QCOMPARE(odd.store->find("scan")->time(0).count(), 1'000'000'000'000'002'001);
    }

    void skipsDamagedLinesByNumber()
    {
        const QByteArray good = flaser({1, 2, 3}, 1);
        const LoadedLog log = read("# comment\n" + good + "FLASER 3 1 2 1 2 0.5 0 0 0 1 host 1\n" +
                                   "FLASER 3 1 x 3 1 2 0.5 0 0 0 1 host 1\n" + "FLASER 99999999999 1\n" +
                                   "SYNC tag 1 host 1\n\n" + flaser({1, 2}, 2) + good + good.chopped(14));
        QCOMPARE(log.store->find("scan")->size(), 2U);
        QCOMPARE(log.skippedLines, (std::vector<qint64>{3, 4, 5, 6, 8, 10}));
        VERIFY_CONTAINS(warningsOf(log), "line 3: the FLASER line is cut short");
        VERIFY_CONTAINS(warningsOf(log), "SYNC lines are not read");
    }

    void damagedLogsRunOrAreRefused()
    {
        Random random(1, "carmen");
        const QByteArray log =
            "PARAM laser_front_laser_fov 180 0 host 0\nPARAM robot_frontlaser_offset 0.1\nODOM 0 0 0 0 0 0" +
            stamp(1);
        const QByteArray newer = configured("ROBOTLASER1", {-1, 2, 1, 30}, {4, 5, 6}, 1, " 3 4 0.5 0 0 0");
        int ran = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const QString file = folder_.write(
                "damaged.log",
                mutated(log + (trial % 2 == 0 ? flaser({1, 2, 3}, 2) : newer).repeated(3), random));
            ran += inputErrorOf([&] {
                       QJsonObject scenario = imported(file);
                       scenario["duration_s"] = 1;
                       runScenario(scenario);
                   }).isEmpty();
        }
        QVERIFY(ran > 100 && ran < 400);
    }

    void matchesASyntheticRoom_data()
    {
        QTest::addColumn<QByteArray>("log");
        const auto unixTimes = [](int scan) { return 1.1e9 + 0.7 + scan * 0.21; };
        QTest::newRow("181 beams") << roomLog(181, 180, unixTimes);
        QTest::newRow("360 beams, times out of order")
            << roomLog(360, 180, [](int scan) { return scan * 7 % 80 * 0.2; });
        QTest::newRow("ROBOTLASER1") << roomLog(683, 240, unixTimes);
        QTest::newRow("some times repeated")
            << roomLog(180, 180, [](int scan) { return scan - scan % 3 / 2; });
        QTest::newRow("times lost") << roomLog(361, 180, [](int) { return 1.13486e9; });
    }

    void matchesASyntheticRoom()
    {
        QFETCH(QByteArray, log);
        qint64 heldOutReturns = 0;
        const QByteArrayList lines = log.split('\n');
        for (qsizetype line = 2; line < lines.size(); line += 2) {
            const QByteArrayList words = lines[line].split(' ');
            const qsizetype countAt = words[0] == "FLASER" ? 1 : 8;
            heldOutReturns += words.value(countAt).toInt() - words.count("50.000");
        }
        const RunSummary summary = runScenario(imported(folder_.write("room.clf", log))).summary;
        QCOMPARE(summary.metrics.at("compare.scan.count"), heldOutReturns);
        // The noise alone gives 3.4 mm.
        QVERIFY(summary.metrics.at("compare.scan.median_abs_error") < 0.0045);
        QVERIFY(summary.metrics.at("compare.scan.within_tolerance") > 0.98);
        QVERIFY(summary.simTime < std::chrono::seconds(100));
    }

    void refusesToImportWithoutScansOrPoses()
    {
        const auto errorOf = [&](const QByteArray& log) {
            return inputErrorOf([&] { imported(folder_.write("few.log", log)); });
        };
        VERIFY_CONTAINS(errorOf("ODOM 0 0 0 0 0 0" + stamp(1)), "two laser scans");
        VERIFY_CONTAINS(errorOf(configured("RAWLASER1", {-1, 2, 1, 30}, {1, 2, 3}, 1).repeated(2)),
                        "no poses");
    }

    void readsTheIntelLog()
    {
        REQUIRE_DATA(file, "logs/scans/intel.gfs.log");
        const LoadedLog log = readLog(file);
        const Signal& scans = *log.store->find("scan");
        QCOMPARE(scans.size(), 910U);
        double sum = 0;
        int returns = 0;
        for (std::size_t i = 0; i < scans.size(); ++i) {
            for (const double range : scans.values(i)) {
                sum += isValue(range) ? range : 0;
                returns += !isNoReturn(range);
            }
        }
        QCOMPARE(910 * 180 - returns, 4172);
        COMPARE_NEAR(sum / returns, 2.828657, 1e-6);
    }

    void matchesTheIntelLogsHeldOutScans()
    {
        REQUIRE_DATA(file, "logs/scans/intel.gfs.log");
        const RunSummary summary = runScenario(imported(file)).summary;
        QCOMPARE(summary.metrics.at("compare.scan.count"), 79873);
        QVERIFY(summary.metrics.at("compare.scan.median_abs_error") <= 0.0225);
        QVERIFY(summary.metrics.at("compare.scan.within_tolerance") >= 0.865);
    }
};

SIMWRIGHT_SUITE(CarmenTest)
#include "CarmenTest.moc"
