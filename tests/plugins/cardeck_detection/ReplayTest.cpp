#include "Stage.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// The garage, on a log and an event list of the test's own.
FinishedRun replayed(const QByteArray& log, QJsonObject replay, const QByteArray& events = {},
                     const QJsonArray& moreObjects = {})
{
    const Scratch folder;
    folder.write("garage-synthetic.csv", log);
    replay["log"] = "day";
    if (!events.isEmpty())
        replay["events"] = folder.write("events.csv", events);
    QJsonArray objects = shipped("garage-log")["world"].toObject()["objects"].toArray();
    for (const QJsonValue object : moreObjects)
        objects.append(object);
    QJsonObject scenario = shipped("garage-log", {{"replay", replay}, {"objects", objects}});
    scenario["duration_s"] = 40;
    return runScenario(scenario, folder.path());
}

/// A car at 4 m/s reaches the first of two sensors at 10 s.
QByteArray carLog(const QByteArray& header, const std::function<double(double)>& encode, double step = 0.1)
{
    const auto range = [](double since) {
        return since < 0 || since > 1.25 ? 2.4 : (since < 0.4 ? 1.6 : 0.9);
    };
    QByteArray text = header + '\n';
    for (int i = 0; i * step < 35; ++i) {
        const double time = i * step + (i % 3) * step / 4;
        text += QByteArray::number(time, 'f', 3) + ',' + QByteArray::number(encode(range(time - 10))) + ',' +
                QByteArray::number(encode(range(time - 10.8))) + '\n';
    }
    return text;
}

double same(double metres)
{
    return metres;
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void theGarageLogIsScoredAgainstItsEvents()
    {
        const FinishedRun run = runShipped(shipped("garage-log"));
        QVERIFY(run.warnings.empty());
        QCOMPARE(metric(run, "vehicles_seen"), 20);
        QCOMPARE(metric(run, "score.length.precision"), 1);
        QCOMPARE(metric(run, "score.stopped.recall"), 1);
        // S5 sticks with four of the 60 passages to come.
        COMPARE_NEAR(metric(run, "score.length.recall"), 56.0 / 60, 1e-9);
        QCOMPARE(eventsOf(run, "sensor_stuck").at(0).item, "sensors.S5");
    }

    void aNewLayoutSeesTheSameDay()
    {
        const FinishedRun run = runShipped(shipped("garage-new-layout"));
        QVERIFY(run.warnings.empty());
        QCOMPARE(metric(run, "vehicles_logged"), 20);
        QCOMPARE(metric(run, "truth.in2.passages"), 11);
        QCOMPARE(metric(run, "truth.out2.passages"), 9);
        QCOMPARE(metric(run, "truth.out1.stopped"), 1);
    }

    void loggedTrafficComesWhenTheRealDid()
    {
        const FinishedRun run = replayed(carLog("time,S1_m,S2_m", same), {{"use", "traffic"}});
        const Signal& simulated = run.channel("S1.range");
        std::vector<double> covered;
        for (std::size_t i = 0; i < simulated.size(); ++i) {
            if (simulated.values(i)[0] < 2.2)
                covered.push_back(toSeconds(simulated.time(i)));
        }
        QVERIFY(!covered.empty());
        COMPARE_NEAR(covered.front(), 10, 0.25);
        COMPARE_NEAR(covered.back(), 11.25, 0.3);
    }

    void unitsAndRatesMakeNoDifference_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("unit");
        QTest::newRow("mm") << carLog("time,s1 [mm],s2 [mm]", [](double m) { return m * 1000; }) << "auto";
        QTest::newRow("cm") << carLog("time,S1,S2", [](double m) { return m * 100; }) << "cm";
        QTest::newRow("code") << carLog("time,S1,S2", [](double m) { return std::round(m * 10 - 2); })
                              << "code";
        QTest::newRow("flag") << carLog("time,S1,S2", [](double m) { return m < 2 ? 1 : 0; }) << "presence";
        QTest::newRow("40 Hz") << carLog("time,S1.range,S2.range", same, 0.025) << "m";
        QTest::newRow("5 Hz") << carLog("time,S1,S2", same, 0.2) << "m";
    }

    void unitsAndRatesMakeNoDifference()
    {
        QFETCH(QByteArray, log);
        QFETCH(QString, unit);
        const FinishedRun run = replayed(log, {{"unit", unit}});
        QCOMPARE(metric(run, "vehicles_seen"), 1);
        QCOMPARE(metric(run, "detect.S1.length"), 1);
        QCOMPARE(metric(run, "detect.S2.length"), 1);
        QCOMPARE(metric(run, "detect.S2.stopped"), 0);
    }

    void channelsCanBeMappedAndEventsUseEitherName()
    {
        const QJsonArray mapping{
            parseObject(R"({"id": "left", "type": "logged_sensor", "sensor": "S1"})"),
            parseObject(R"({"id": "x", "type": "logged_sensor", "channel": "right", "sensor": "S2"})")};
        const FinishedRun run = replayed(carLog("time,left,right", same), {{"unit", "m"}},
                                         "My notes\r\n\r\nTime;Sensor;Event\r\n10,2;left;Passage\r\n"
                                         "11,5;S2;passage\r\n20,5;S2;passage\r\n",
                                         mapping);
        COMPARE_NEAR(metric(run, "score.length.recall"), 2.0 / 3, 1e-9);
        QVERIFY(std::isnan(metric(run, "score.stopped.precision")));
        COMPARE_NEAR(toSeconds(eventsOf(run, "miss").at(0).time), 20.5, 1e-9);
    }

    void sensorsThatLeftTheLayoutAreNotScored()
    {
        const QJsonObject metres{{"unit", "m"}};
        const QByteArray events = "time,sensor,event\n10,S1,passage\n11,gone,passage\n20,gone,passage\n";
        QCOMPARE(metric(replayed(carLog("time,S1,gone.range", same), metres, events), "score.length.recall"),
                 1);

        const QJsonArray mapping{
            parseObject(R"({"id": "right", "type": "logged_sensor", "sensor": "gone"})")};
        const FinishedRun mapped = replayed(carLog("time,S1,right", same), metres, events, mapping);
        QCOMPARE(metric(mapped, "score.length.recall"), 1);
        VERIFY_CONTAINS(mapped.warnings.at(0).text(), "right.sensor: no sensor of this name");

        const FinishedRun unscored =
            replayed(carLog("time,S1,gone", same), metres, "time,sensor,event\n11,gone,passage\n");
        QVERIFY(std::isnan(metric(unscored, "score.length.recall")));
        VERIFY_CONTAINS(unscored.warnings.back().text(), "nothing is scored");
    }

    void aWrongUnitIsNoticed()
    {
        const FinishedRun run = replayed(carLog("time,S1,S2", same), {{"unit", "cm"}});
        VERIFY_CONTAINS(run.warnings.at(0).text(), "S1: it hardly ever reads the 2.4 m");
    }

    void badInputNamesItsCause_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QString>("unit");
        QTest::addColumn<QByteArray>("events");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* header, const char* unit, const QByteArray& row,
                            const char* message) {
            QTest::newRow(message) << QByteArray(header) << unit
                                   << (row.isEmpty() ? row : "time,sensor,event\n" + row + '\n') << message;
        };
        add("time,S1,S2", "auto", "", "world.replay.unit: the channel 'S1' has no unit of length");
        add("time,S1,S2", "code", "", "2.4 at 0 s is not a 6-bit code");
        add("time,p,q", "m", "", "none of its channels (p, q) has the name of a sensor");
        add("time,S1,S2", "m", "10,S9,passage", "events.csv: there is no sensor 'S9'");
        add("time,S1,S2", "m", "10,S1,passage\n12,S1,crash",
            "S1 at 12 s: the event must be passage, stop or slow");
        add("time,S1,S2", "m", "7000,S1,passage", "none of its events lies within the log");
    }

    void badInputNamesItsCause()
    {
        QFETCH(QByteArray, header);
        QFETCH(QString, unit);
        QFETCH(QByteArray, events);
        QFETCH(QString, message);
        VERIFY_CONTAINS(inputErrorOf([&] {
                            replayed(carLog(header, same), {{"unit", unit}}, events);
                        }),
                        message);
    }
};

SIMWRIGHT_SUITE(ReplayTest)
#include "ReplayTest.moc"
