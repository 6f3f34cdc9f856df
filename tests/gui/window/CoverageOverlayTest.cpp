#include "app/workbench/coverage/CoverageBar.h"
#include "app/workbench/coverage/CoverageLegend.h"
#include "tests/gui/window/Driver.h"
#include "tests/support/Suite.h"

#include <QComboBox>
#include <QDoubleSpinBox>

using namespace simwright;
using namespace simwright::testing;

namespace {

/// Two discs of 1 m radius that do not touch, from beams that end 0.5 m above the floor.
const QByteArray rangers = R"(
    {"id": "a", "type": "ultrasonic", "mount": "world", "position": [-2, 1, 2.5], "rotation_deg": [0, 90, 0],
     "beam_width_m": 2, "max_range_m": 2},
    {"id": "b", "type": "ultrasonic", "mount": "world", "position": [1, 0, 2.5], "rotation_deg": [0, 90, 0],
     "beam_width_m": 2, "max_range_m": 2})";

/// Blind, seen once and overlap, once the map has caught up.
std::array<double, 3> areasIn(const Driver& driver)
{
    const CoverageModel& model = driver.find<CoverageBar>("coverageBar")->model();
    driver.settle();
    if (!QTest::qWaitFor([&] { return !model.isBehind(); }, 60'000) || !model.figures())
        return {-1, -1, -1};
    return model.figures()->areas;
}

/// Above 0 for orange, and below for blue.
int warmthAt(Driver& driver, const Vec3& point)
{
    const QRgb pixel = driver.view().capture().pixel(driver.pixelOf(point));
    return qRed(pixel) - qBlue(pixel);
}

} // namespace

class CoverageOverlayTest : public QObject {
    Q_OBJECT

private slots:
    void theToggleTintsBothViewsAndTheirImages()
    {
        Driver driver(rangers);
        driver.workspace.stage.setLayerShown(layers::beams, false);
        driver.workspace.stage.setLayerShown(layers::captions, false);
        QVERIFY(!driver.find<CoverageBar>("coverageBar")->isVisible());
        driver.activate("coverage");
        COMPARE_NEAR(areasIn(driver)[1], 2 * pi, 0.05);
        for (const auto mode : {ViewArea::Mode::Plan, ViewArea::Mode::Perspective}) {
            driver.window.views().setMode(mode);
            driver.settle();
            QVERIFY(warmthAt(driver, {-1.6, 1.3, 0}) < -80);
            QVERIFY(warmthAt(driver, {-0.6, 1.6, 0}) > 40);
            auto* legend = driver.view().findChild<CoverageLegend*>();
            VERIFY_CONTAINS(legend->accessibleDescription(), "Seen once 1.6%, Overlap 0.0%");
            QCOMPARE(driver.view().capture().pixelColor(legend->pos() + QPoint(4, 10)), QColor(Qt::white));
        }
        driver.activate("coverage");
        QVERIFY(std::abs(warmthAt(driver, {-0.6, 1.6, 0})) < 20);
        QVERIFY(!driver.view().findChild<CoverageLegend*>()->isVisible());
        QCOMPARE(driver.undoSteps(), 0);
    }

    void itFollowsADragAndTheHeight()
    {
        Driver driver(rangers);
        driver.key(Qt::Key_C);
        QCOMPARE(areasIn(driver)[2], 0);
        driver.beginDrag(driver.pixelOf({-2, 1, 2.5}), driver.pixelOf({0, 0, 2.5}));
        QVERIFY(driver.workspace.document.inGesture());
        COMPARE_NEAR(areasIn(driver)[2], 2 * pi / 3 - std::sqrt(3) / 2, 0.1);
        QTest::mouseRelease(driver.window.windowHandle(), Qt::LeftButton);

        auto* height = driver.find<QDoubleSpinBox>("coverageHeight");
        height->selectAll();
        QTest::keyClicks(height, "0.4");
        QCOMPARE(areasIn(driver)[1], 0);
        height->selectAll();
        QTest::keyClicks(height, "3");
        QVERIFY(areasIn(driver)[1] > 3);
        QTest::keyClick(driver.find<QComboBox>("coverageKind"), Qt::Key_Down);
        QCOMPARE(areasIn(driver)[1], 0);
    }

    void aUsersSensorIsKnownByItsQueries()
    {
        Driver driver(R"({"id": "own", "type": "height", "mount": "world", "position": [0, 0, 3],
                          "rotation_deg": [0, 90, 0], "spot_m": 1})");
        driver.activate("coverage");
        COMPARE_NEAR(areasIn(driver)[1], pi / 4, 0.02);
    }

    void itFollowsAMovingMount()
    {
        Driver driver(
            R"({"id": "laser", "type": "lidar", "mount": "cart", "fov_deg": 360, "max_range_m": 1.5})");
        driver.workspace.stage.setLayerShown(layers::beams, false);
        driver.activate("coverage");
        for (const int seconds : {4, 0}) {
            if (seconds > 0)
                driver.workspace.run.runTo(std::chrono::seconds(seconds));
            else
                driver.workspace.run.setCursor({});
            QVERIFY(areasIn(driver)[1] > 4);
            QCOMPARE(warmthAt(driver, {-2.3, -1.1, 0}) < 0, seconds == 0);
        }
    }
};

SIMWRIGHT_SUITE(CoverageOverlayTest)
#include "CoverageOverlayTest.moc"
