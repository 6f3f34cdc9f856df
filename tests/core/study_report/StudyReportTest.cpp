#include "core/study/report/StudyReport.h"
#include "tests/core/study_report/Ran.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace simwright;
using namespace simwright::study;
using namespace simwright::testing;

namespace {

/// How many plots the page has, or -1 if one is not sound XML or has a place that is no number.
int soundPlotsIn(const QString& html)
{
    static const QRegularExpression plot("<svg.*?</svg>", QRegularExpression::DotMatchesEverythingOption);
    int count = 0;
    for (auto matches = plot.globalMatch(html); matches.hasNext(); ++count) {
        const QString svg = matches.next().captured();
        QXmlStreamReader reader(svg);
        while (!reader.atEnd())
            reader.readNext();
        if (reader.hasError() || svg.contains(QRegularExpression("\\b(nan|inf)\\b")))
            return -1;
    }
    return count;
}

} // namespace

class StudyReportTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandWritesAPageThatStandsAlone()
    {
        const Ran ran(R"("name": "Two bowls", "seeds": 2, "fresh_seeds": 3, "metrics": ["from_origin"],
            "axes": [{"name": "x", "path": "world.x", "values": [0, 1, 2, 3]},
                     {"name": "y", "path": "world.y", "values": [0.5, 1]}],
            "objectives": [{"metric": "from_origin"}, {"metric": "from_two"}])");
        QCOMPARE(ran.command.status, 0);
        const QString html = ran.report();
        VERIFY_CONTAINS(html, "<h1>Two bowls</h1>");
        VERIFY_CONTAINS(html, "x = 0, y = 0.5. It gives from_origin 0.25 ± 0, from_two 4.25 ± 0.");
        VERIFY_CONTAINS(html, "On 3 fresh seeds");
        VERIFY_CONTAINS(html, ">9.25<span>SD 0</span>\n<span>± 0</span>");
        // The trade-off, and boxes and a heat map for each metric.
        QCOMPARE(soundPlotsIn(html), 5);
        QVERIFY(!html.contains(QRegularExpression("<script|<link|<img|src=|href=|url\\(")));
        QCOMPARE(html.toUtf8(), htmlReport(*ran.results));
    }

    void usersTextStaysText()
    {
        const Ran ran(R"("name": "<u>%1</u>", "description": "<u>&lt;", "seeds": 2,
            "objectives": [{"metric": "sum"}], "constraints": [{"metric": "<u>", "min": 0}],
            "axes": [{"name": "</svg><u>\u0022", "cases": [{"name": "<u>%2\u0001"}, {"name": "\u0027><u>", "set": {"world.trouble": "throw"}}]},
                     {"name": "<u>", "path": "world.x", "values": [1, 2]}])");
        const QString html = ran.report();
        QVERIFY(!html.contains("<u>"));
        VERIFY_CONTAINS(html, "<h1>&lt;u&gt;%1&lt;/u&gt;</h1>");
        VERIFY_CONTAINS(html, "&lt;u&gt;&amp;lt;");
        VERIFY_CONTAINS(html, "&lt;u&gt;%2");
        QCOMPARE(soundPlotsIn(html), 2);
    }

    void failedRunsAreListedWithTheirCause()
    {
        const Ran ran(R"("axes": [{"path": "world.trouble", "values": ["throw", "crash"]}])");
        const QString html = ran.report();
        VERIFY_CONTAINS(html, "thrown on request");
        VERIFY_CONTAINS(html, "signal 11");
        QCOMPARE(soundPlotsIn(html), 0);
    }

    void aSingleRunIsEnough()
    {
        const Ran ran(R"("metrics": ["sum"])");
        QCOMPARE(soundPlotsIn(ran.report()), 1);
    }

    void aSampleKeepsTheWinnerAndSaysSo()
    {
        Ran ran(R"("objectives": [{"metric": "bowl"}],
            "axes": [{"name": "x", "path": "world.x", "from": -300, "to": 300, "step": 1}])");
        const auto sample = ResultsReader(ran.folder, ran.resources, 100).read();
        QVERIFY(sample->runs.size() > 60 && sample->runs.size() < 140);
        const QString html = QString::fromUtf8(htmlReport(*sample));
        VERIFY_CONTAINS(html,
                        QStringLiteral("a random sample of %1 of the 601 runs").arg(sample->runs.size()));
        VERIFY_CONTAINS(html, "Best: x = 1.");
        QVERIFY(!ran.report().contains("random sample"));
        // The table is cut short, but not of the winner.
        VERIFY_CONTAINS(ran.report(), "<tr class=\"best\"><td class=\"number\">302<");
    }
};

SIMWRIGHT_SUITE(StudyReportTest)
#include "StudyReportTest.moc"
