#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

using namespace simwright::testing;

class TutorialTest : public QObject {
    Q_OBJECT

private slots:
    void itsCommandsLeadToAFittedSensor()
    {
        const Scratch scratch;
        QString script = "set -e\ncd \"$WORK\"\n";
        const QRegularExpression block("```sh\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        const QString text = QString::fromUtf8(contentsOf(sourcePath("docs/writing-a-sensor.md")));
        for (const QRegularExpressionMatch& match : block.globalMatch(text))
            script += match.captured(1);
        const ProgramResult result = runProgram("bash", {scratch.write("tutorial.sh", script.toUtf8())},
                                                {"WORK=" + scratch.path(), "SIMWRIGHT=" + buildPath()});
        QVERIFY2(result.status == 0, qPrintable(result.out.right(2000) + result.err));

        QVERIFY(contentsOf(scratch.path("demo/DemoSensor.cpp")).count('\n') <= 60);
        for (const QString world : {"rig", "cardeck", "warehouse", "racing", "armlab"}) {
            const QJsonValue metrics =
                parseObject(contentsOf(scratch.path(world + "/summary.json"))).value("metrics");
            QVERIFY2(metrics["sensors.mine.range.count"].toInt() >= 50, qPrintable(world));
        }
        // The logs read 3 cm long, with 1 cm of noise.
        const QJsonValue ideal = parseObject(contentsOf(scratch.path("rig/summary.json"))).value("metrics");
        const QJsonValue fitted =
            parseObject(contentsOf(scratch.path("fitted/summary.json"))).value("metrics");
        COMPARE_NEAR(fitted["sensors.mine.range.mean"].toDouble() -
                         ideal["sensors.mine.range.mean"].toDouble(),
                     0.03, 0.006);
    }
};

SIMWRIGHT_SUITE(TutorialTest)
#include "TutorialTest.moc"
