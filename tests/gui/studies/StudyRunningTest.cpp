#include "app/workbench/shell/Banners.h"
#include "app/workbench/studies/FigureView.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Json.h"
#include "core/scenario/SensorRows.h"
#include "tests/gui/studies/Desk.h"
#include "tests/support/Suite.h"

#include <QAction>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTableView>

using namespace simwright;
using namespace simwright::testing;

namespace {

const QByteArray grid = R"("seeds": 2, "metrics": ["sum"], "axes": [
    {"name": "x", "path": "world.x", "values": [1, 2, 10]}, {"name": "y", "path": "world.y", "values": [100, 200]}])";

int enabledSensors(const Desk& desk)
{
    int count = 0;
    for (const QJsonValue sensor : desk.value("sensors").toArray()) {
        for (const SensorEntry& entry : expandSensor(sensor.toObject()))
            count += entry.json["enabled"].toBool(true) ? 1 : 0;
    }
    return count;
}

} // namespace

class StudyRunningTest : public QObject {
    Q_OBJECT

private slots:
    void aStoppedStudyResumes()
    {
        Desk desk;
        const QString gate = desk.folder.write("gate", {});
        desk.openStudy(grid, R"("gate_from": 5, "gate": )" + compactJson(gate).toUtf8());
        desk.find<QAction>("runStudy")->trigger();
        QTRY_COMPARE_WITH_TIMEOUT(desk.column("runs", "Run").size(), 8, 60'000);
        QTRY_VERIFY(desk.text("state").startsWith("8 of 12 runs, about "));
        desk.find<QAction>("stopStudy")->trigger();
        desk.settle();
        QCOMPARE(desk.text("state"), "Stopped after 8 runs");
        QCOMPARE(desk.find<QAction>("runStudy")->text(), "Resume");
        QFile::remove(gate);
        desk.run();
        QCOMPARE(desk.column("variants", "sum mean"),
                 QStringList({"101", "201", "102", "202", "110", "210"}));
        QCOMPARE(parseObject(contentsOf(desk.folder.path("a.results/summary.json")))["resumed"], 8);
    }

    void resultsOfAChangedScenarioAreReplacedOnlyOnRequest()
    {
        Desk desk;
        desk.openStudy(R"("metrics": ["sum"])");
        desk.run();
        desk.document.edit("Set y", {{"world.y", 9}});
        desk.run();
        VERIFY_CONTAINS(desk.window.banners().textOf("problem"), "has changed at world.y");
        QCOMPARE(desk.column("runs", "sum"), QStringList{"4"});
        desk.answerBanner("Replace Results");
        QCOMPARE(desk.column("runs", "sum"), QStringList{"9"});
    }

    void failedRunsShowTheirCause()
    {
        Desk desk;
        desk.openStudy(R"("axes": [{"path": "world.trouble", "values": ["none", "throw", "crash"]}])");
        desk.run();
        QCOMPARE(desk.text("state"), "Finished: 3 runs, 2 failed");
        QCOMPARE(desk.column("failures", "Status"), QStringList({"error", "crashed"}));
        VERIFY_CONTAINS(desk.column("failures", "Cause")[0], "thrown on request");
        desk.clickRow("failures", 1);
        const QString details = desk.showPage("failures")->findChild<QPlainTextEdit*>()->toPlainText();
        VERIFY_CONTAINS(details, "signal 11");
        VERIFY_CONTAINS(details, "line 19999 of the chatter");
    }

    void aDoubleClickOpensThatRunAndLeavesTheScenarioAlone()
    {
        Desk desk;
        desk.openStudy(grid);
        desk.run();
        desk.document.edit("Set n", {{"world.n", 3}});
        const QJsonObject before = desk.document.json();

        QTableView* table = desk.showTable("runs");
        const QHeaderView* header = table->horizontalHeader();
        constexpr int sum = 5;
        for (int click = 0; click < 2; ++click)
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                              {header->sectionViewportPosition(sum) + 15, 8});
        QCOMPARE(desk.column("runs", "sum").mid(0, 3), QStringList({"210", "210", "202"}));
        desk.clickRow("runs", 2);
        table->actions().first()->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 "Run\tx\ty\tSeed\tStatus\tsum\tDigest\n7\t2\t200\t1\tok\t202\t" +
                     desk.column("runs", "Digest")[2] + '\n');
        doubleClick(table->viewport(), table->visualRect(table->model()->index(1, 0)).center());
        QCOMPARE(desk.openedDigest(), desk.column("runs", "Digest")[1]);
        MainWindow* opened = desk.studies.runWindows().last();
        QCOMPARE(opened->workspace().document.json()["seed"], 2);
        VERIFY_CONTAINS(opened->findChild<Banners*>()->textOf("study"), "digest is the same");

        const ResultsPtr results = desk.window.session().results();
        for (const char* page : {"heatMap", "boxPlot", "pareto"}) {
            auto* view = desk.showPage(page)->findChild<FigureView*>();
            const study::Figure::Target target = view->figure().targets.at(2);
            doubleClick(view, target.box.center().toPoint());
            QCOMPARE(desk.openedDigest(), results->runs[target.run].digest);
            QCOMPARE(desk.studies.runWindows().last(), opened);
        }
        // A run's window that has been edited is work too.
        opened->workspace().document.edit("Set n", {{"world.n", 1}});
        desk.click(desk.find("openRun"));
        QVERIFY(desk.studies.runWindows().last() != opened);
        QCOMPARE(desk.document.json(), before);
    }

    void applyingIsOneEditThatKeepsTheRest()
    {
        Desk desk;
        desk.openStudy(R"("set": {"world.noise_sd": 3}, "axes": [
            {"path": "world.y", "values": [50], "percent": true},
            {"cases": [{"name": "moved", "set": {"world.x": 6}}, {"name": "as it is"}]}])");
        desk.run();
        desk.document.edit("Set n", {{"world.n", 3}});
        const QJsonObject before = desk.document.json();
        desk.clickRow("variants", 0);
        desk.click(desk.find("applyVariant"));
        QCOMPARE(desk.value("world"), parseObject(R"({"type": "formula", "n": 3, "x": 6, "y": 2})"));
        QCOMPARE(desk.document.undoStack().index(), 2);
        desk.clickRow("variants", 1);
        desk.click(desk.find("applyVariant"));
        QCOMPARE(desk.value("world"), parseObject(R"({"type": "formula", "n": 3, "y": 2})"));
        desk.answerBanner("Undo");
        desk.document.undoStack().undo();
        QCOMPARE(desk.document.json(), before);

        desk.document.reset(starterScenario("rig", desk.document.registry()), {});
        desk.click(desk.find("applyVariant"));
        VERIFY_CONTAINS(desk.window.banners().textOf("problem"), "another world");
        QVERIFY(!desk.document.isModified());
    }

    void theFewestSensorsAreFoundAndApplied()
    {
        Desk desk;
        // Each of two places has a sensor too many.
        QByteArrayList sensors;
        for (const char* place : {R"("a", "position": [-2, 0, 2])", R"("b", "position": [-2, 0, 2])",
                                  R"("c", "position": [2, 0, 2])", R"("d", "position": [2, 0, 2])"})
            sensors.append(R"({"type": "ultrasonic", "mount": "world", "rotation_deg": [0, 90, 0], "id": )" +
                           QByteArray(place) + '}');
        desk.main.openFiles({desk.folder.write("hall.sim.json",
                                               R"({"duration_s": 0, "world": {"type": "rig"}, "sensors": [)" +
                                                   sensors.join(',') + "]}")});
        desk.studies.findChild<QAction*>("fewestSensors")->trigger();
        desk.run();
        auto* view = desk.find("pareto")->findChild<FigureView*>();
        QVERIFY(view->isVisible());
        QCOMPARE(view->figure().title, "coverage.seen_share against sensors");
        VERIFY_CONTAINS(view->figure().svg(), "coverage.seen_share (more is better)");
        desk.click(desk.find("applyVariant"));
        QCOMPARE(enabledSensors(desk), 2);
        QVERIFY(desk.value("sensors.a.enabled") != desk.value("sensors.b.enabled"));
        QCOMPARE(desk.document.undoStack().index(), 1);

        desk.clickRow("variants", static_cast<int>(desk.column("variants", "sensors").indexOf("4")));
        desk.click(desk.find("applyVariant"));
        QCOMPARE(enabledSensors(desk), 4);
    }

    void resultsFromAnotherMachineOpen()
    {
        Desk desk;
        QDir().mkpath(desk.folder.path("far"));
        desk.folder.write("far/list.txt", desk.folder.write("shift.txt", "1000").toUtf8());
        desk.folder.write("far/a.sim.json",
                          R"({"duration_s": 1, "world": {"type": "formula", "shift_list": "list.txt"}})");
        const QString file =
            desk.folder.write("far/a.study.json", R"({"scenario": "a.sim.json", )" + grid + '}');
        QCOMPARE(runCli({"study", file, "--out", desk.folder.path("far/out")}).status, 0);
        QVERIFY(QDir().rename(desk.folder.path("far"), desk.folder.path("near")));

        desk.chooseFileNext(desk.folder.path("near/out/results.csv"));
        desk.studies.findChild<QAction*>("openResults")->trigger();
        desk.settle();
        QCOMPARE(desk.window.draft().file(), desk.folder.path("near/a.study.json"));
        QCOMPARE(desk.column("variants", "sum mean")[0], "1101");
        desk.clickRow("runs", 3);
        desk.click(desk.find("openRun"));
        QCOMPARE(desk.openedDigest(), desk.column("runs", "Digest")[3]);

        desk.folder.write("shift.txt", "7");
        desk.click(desk.find("openRun"));
        QVERIFY(desk.openedDigest() != desk.column("runs", "Digest")[3]);
        VERIFY_CONTAINS(desk.studies.runWindows().last()->findChild<Banners*>()->textOf("study"),
                        "digest differs");
    }

    void plotsFollowTheThemeAndTheReportIsExported()
    {
        Desk desk;
        desk.openStudy(grid);
        desk.run();
        auto* view = desk.showPage("boxPlot")->findChild<FigureView*>();
        const auto inkAndPaper = [&] {
            return std::pair(
                toQColor(std::get<study::Figure::Label>(view->figure().marks[0]).color).lightness() > 128,
                view->grab().toImage().pixelColor(1, 1).lightness() > 128);
        };
        QCOMPARE(inkAndPaper(), std::pair(false, true));
        applyTheme(Theme::Dark);
        QTRY_COMPARE(inkAndPaper(), std::pair(true, false));
        desk.chooseFileNext(desk.folder.path("page.html"));
        desk.find<QAction>("exportReport")->trigger();
        QVERIFY(contentsOf(desk.folder.path("page.html")).contains("Mean of sum"));
    }
};

SIMWRIGHT_SUITE(StudyRunningTest)
#include "StudyRunningTest.moc"
