#include "app/workbench/charts/ImagePlot.h"
#include "core/scenario/Preset.h"
#include "tests/gui/window/Driver.h"
#include "tests/support/Suite.h"

#include <QInputDialog>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

using namespace simwright;
using namespace simwright::testing;

namespace {

void choosePreset(Driver& driver, const QString& start)
{
    auto* button = driver.find<QToolButton>("presetButton");
    QVERIFY(button->isVisible());
    emit button->menu()->aboutToShow();
    const QList<QAction*> actions = button->menu()->actions();
    const auto action =
        std::ranges::find_if(actions, [&](const QAction* each) { return each->text().startsWith(start); });
    QVERIFY(action != actions.end());
    (*action)->trigger();
    driver.settle();
}

} // namespace

class PresetsWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QDir(userPresetFolder()).removeRecursively(); }

    void placesSavesAndAppliesPresets()
    {
        Driver driver;
        driver.clickPalette("HC-SR04");
        driver.click({1, 0, 0});
        QCOMPARE(driver.value("sensors.ultrasonic1.max_range_m").toDouble(), 4.0);

        driver.type("max_range_m", "3.5");
        driver.onNextDialog([](QDialog& dialog) {
            static_cast<QInputDialog&>(dialog).setTextValue("<b>Short</b> one");
            dialog.accept();
        });
        choosePreset(driver, "Save as Preset");
        const auto* palette = driver.find<QListWidget>("sensorPalette");
        QTRY_COMPARE(palette->findItems("<b>Short</b> one", Qt::MatchContains).size(), 1);

        const Vec3 place = driver.vector("sensors.ultrasonic1.position");
        choosePreset(driver, "Hokuyo");
        QCOMPARE(driver.value("sensors.ultrasonic1.type").toString(), "lidar");
        QVERIFY(driver.vector("sensors.ultrasonic1.position") == place);
        driver.workspace.document.undoStack().undo();
        QCOMPARE(driver.value("sensors.ultrasonic1.max_range_m").toDouble(), 3.5);

        driver.carry("Short", {-1, 1, 0}, true);
        QCOMPARE(driver.value("sensors.ultrasonic2.max_range_m").toDouble(), 3.5);
    }

    void anImageIsUprightWithSquarePixels()
    {
        // It looks level at a wall, and its lowest rows see the floor.
        Driver driver(
            R"({"id": "c", "type": "depth_camera", "mount": "world", "position": [3, 0, 0.1], "columns": 6, "rows": 4})");
        driver.activate("runToEnd");
        const SignalPtr depth = driver.workspace.run.record()->store().signal("c.depth");
        PlotContent content;
        showImage(content, {"c.depth", depth}, 0, {800, 200});
        QCOMPARE(content.map->cell(3, 0).reading, depth->value(0, 0));
        QVERIFY(content.map->cell(0, 0).reading < content.map->cell(3, 0).reading / 2);
        COMPARE_NEAR(lengthOf(*content.x.extent) / lengthOf(*content.left.extent), 4, 1e-9);
    }
};

SIMWRIGHT_SUITE(PresetsWindowTest)
#include "PresetsWindowTest.moc"
