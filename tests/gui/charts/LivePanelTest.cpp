#include "app/workbench/compare/LivePanel.h"
#include "app/workbench/charts/Chart.h"
#include "tests/gui/charts/Bench.h"
#include "tests/support/host/PseudoTerminal.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace simwright;
using namespace simwright::testing;

class LivePanelTest : public QObject {
    Q_OBJECT

private slots:
    void plotsASerialSensorBesideItsSimulationAndSavesIt()
    {
        Bench bench;
        bench.run();
        const std::unique_ptr<QWidget> panel(createLivePanel(bench.workspace));
        expose(*panel);
        PseudoTerminal port;
        QTest::keyClicks(&child<QLineEdit>(*panel, "liveAddress"), port.path());
        child<QComboBox>(*panel, "liveUnit").setCurrentText("cm");
        QTest::mouseClick(&child<QPushButton>(*panel, "liveStart"), Qt::LeftButton);

        const std::vector<Curve>& curves = child<Chart>(*panel).chartData().curves;
        port.send("R120\rR095\r");
        QTRY_VERIFY(curves.size() == 2 && curves[1].source.signal->size() == 2);
        port.send("R250\r");
        QTRY_VERIFY(curves.size() == 2 && curves[1].source.signal->size() == 3);
        QCOMPARE(curves[0].source.signal->info().unit, "m");
        QCOMPARE(curves[1].source.valueAt(2, 0), 2.5);

        port.unplug();
        QTRY_VERIFY(child<QLabel>(*panel, "liveStatus").text().contains("connection is lost"));
        saveNextAs(bench.scratch.path("desk.log"));
        QTest::mouseClick(&child<QPushButton>(*panel, "liveSave"), Qt::LeftButton);
        QCOMPARE(contentsOf(bench.scratch.path("desk.log")).count('\n'), 3);
        QCOMPARE(bench.at("logs.desk.options.unit").toString(), "cm");
    }
};

SIMWRIGHT_SUITE(LivePanelTest)
#include "LivePanelTest.moc"
