#include "app/workbench/edit/ItemEdits.h"
#include "tests/gui/window/Driver.h"
#include "tests/support/Suite.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTreeWidget>

using namespace simwright;
using namespace simwright::testing;

namespace {

class Example : public Driver {
public:
    explicit Example(const QString& name)
    {
        const QString file = name + ".sim.json";
        window.openFiles({folder.write(file, contentsOf(sourcePath("scenarios/cardeck/" + file)))});
        settle();
    }
};

} // namespace

class CardeckWindowTest : public QObject {
    Q_OBJECT

private slots:
    void objectsThatNameAnotherAreOfferedItAndFollowItsRenaming()
    {
        Example app("detection-2");
        app.workspace.selection.set({"world.objects.car"});
        app.settle();
        const auto boxes = app.find<QWidget>("inspector")->findChildren<QComboBox*>();
        QVERIFY(std::ranges::any_of(boxes, [](const QComboBox* box) {
            return box->findText("d5l4") >= 0 && box->findText("deck5") < 0;
        }));

        renameItem(app.workspace, "world.objects.deck5", "upper");
        renameItem(app.workspace, "world.objects.d5l5", "middle");
        app.settle();
        QCOMPARE(app.value("world.objects.middle.deck"), QJsonValue("upper"));
        QCOMPARE(app.value("world.objects.car.lane"), QJsonValue("middle"));
        QVERIFY(app.workspace.stage.preview().problems.empty());
    }

    void aSlipLeavesThePictureInPlace()
    {
        Example app("detection-2");
        app.workspace.document.edit("Slip", {{"world.objects.d5l5.deck", "mian"}});
        app.settle();
        VERIFY_CONTAINS(app.workspace.stage.preview().problems.at(0).text(), "there is no deck 'mian'");
        QCOMPARE(app.workspace.stage.snapshot().sensors.size(), 6U);
    }

    void playKeepsAFinishedRunThatTheUserSteered()
    {
        Example app("detection-2");
        RunController& run = app.workspace.run;
        run.runTo(fromSeconds(1));
        app.settle();
        run.command({{"type", "set_speed"}, {"speed_mps", 6}});
        run.runTo(fromSeconds(120));
        app.settle();
        const std::shared_ptr<const RunRecord> steered = run.record();
        run.play();
        QVERIFY(run.record() == steered && run.cursor() < fromSeconds(1));
        run.pause();
    }

    void resultsLeadWithTheRunsOwnFiguresAndEventsCanBeFiltered()
    {
        Example app("detection-7");
        app.workspace.run.runTo(fromSeconds(120));
        app.settle();
        QCOMPARE(app.find<QTreeWidget>("metrics")->topLevelItem(0)->text(0), QString("collisions"));

        auto* filter = app.find<QLineEdit>("eventFilter");
        const auto* events = filter->parentWidget()->findChild<QTreeWidget*>();
        QVERIFY(events->topLevelItemCount() > 1);
        QTest::keyClicks(filter, "COMPLETE");
        QStringList shown;
        for (int i = 0; i < events->topLevelItemCount(); ++i) {
            if (!events->topLevelItem(i)->isHidden())
                shown.append(events->topLevelItem(i)->text(2));
        }
        QCOMPARE(shown, QStringList{"Loading is complete"});
    }
};

SIMWRIGHT_SUITE(CardeckWindowTest)
#include "CardeckWindowTest.moc"
