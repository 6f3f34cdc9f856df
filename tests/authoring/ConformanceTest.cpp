#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

using namespace simwright::testing;

class ConformanceTest : public QObject {
    Q_OBJECT

    ProgramResult check(const QString& fault) const
    {
        const QString scenario =
            scratch_.write("bench.sim.json", R"({"format": 1, "duration_s": 5, "world": {"type": "rig"},
            "sensors": [{"id": "s", "type": "faulty", "mount": "default"}]})");
        return runCli({"check-plugin", buildPath("testplugins/faulty/faulty_sensor.so"), "--with", scenario,
                       "--timeout", "1", "--min-speed", fault == "slow" ? "100" : "1", "--json"},
                      {"FAULT=" + fault});
    }

    Scratch scratch_;

private slots:
    void findsAFaultAndNoOther_data()
    {
        QTest::addColumn<QString>("failing");
        QTest::addColumn<QString>("message");
        QTest::newRow("load") << "schema"
                              << "crashed";
        QTest::newRow("help") << "schema"
                              << "'window' has no help";
        QTest::newRow("channel") << "schema"
                                 << "'value' needs a name of its own";
        QTest::newRow("static") << "repeatability"
                                << "two runs differ";
        QTest::newRow("process") << "repeatability"
                                 << "two runs differ";
        QTest::newRow("crash") << "extremes"
                               << "window=0: it crashed";
        QTest::newRow("throws") << "extremes"
                                << "past the end";
        QTest::newRow("hang") << "extremes"
                              << "window=100: it did not finish";
        QTest::newRow("slow") << "speed"
                              << "100 times real time";
    }

    void findsAFaultAndNoOther()
    {
        QFETCH(QString, failing);
        QFETCH(QString, message);
        const ProgramResult result = check(QTest::currentDataTag());
        QVERIFY2(result.status == 1, qPrintable(result.out + result.err));
        const QJsonObject checks = result.json().value("checks").toObject();
        VERIFY_CONTAINS(checks[failing]["failures"][0].toString(), message);
        for (const QString& name : checks.keys())
            QVERIFY2(name == failing || checks[name]["failures"].toArray().isEmpty(), qPrintable(result.out));
    }

    void passesAPluginThatRefusesAValueWithAMessage()
    {
        const ProgramResult result = check("refuses");
        QVERIFY2(result.status == 0, qPrintable(result.out + result.err));
        VERIFY_CONTAINS(result.out, "2 values, 1 refused");
    }

    void saysWhatIsNoPlugin()
    {
        QCOMPARE(runCli({"check-plugin", scratch_.path("absent.so")}).status, 2);
        const ProgramResult text = runCli({"check-plugin", scratch_.write("text.so", "words")});
        QCOMPARE(text.status, 1);
        VERIFY_CONTAINS(text.out, "not a Qt plugin");
    }
};

SIMWRIGHT_SUITE(ConformanceTest)
#include "ConformanceTest.moc"
