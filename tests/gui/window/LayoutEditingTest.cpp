#include "app/workbench/edit/ItemEdits.h"
#include "app/workbench/view2d/Dxf.h"
#include "tests/gui/window/Driver.h"
#include "tests/support/Suite.h"

#include <QApplication>
#include <QInputDialog>
#include <QLineEdit>

using namespace simwright;
using namespace simwright::testing;

namespace {

const QByteArray ranger = R"({"id": "a", "type": "ultrasonic", "mount": "world", "position": [0, 1, 1]})";
const QByteArray twoRangers =
    ranger + R"(, {"id": "b", "type": "ultrasonic", "mount": "world", "position": [-2, 2, 1], "rate_hz": 5})";

/// In millimetres: a wall with a half-round bay, and a block placed turned and doubled.
const QByteArray drawing = QByteArray("0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC "
                                      "0 SECTION 2 BLOCKS 0 BLOCK 2 desk 10 100 20 0 0 LINE 8 desks 10 100 "
                                      "20 0 11 600 21 0 0 ENDBLK 0 ENDSEC "
                                      "0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 walls 90 3 70 0 10 -3013 20 17 10 "
                                      "1013 20 17 42 1 10 1013 20 1017 "
                                      "0 INSERT 2 desk 10 2000 20 0 41 2 42 2 50 90 0 ENDSEC 0 EOF ")
                               .replace(' ', "\r\n");

} // namespace

class LayoutEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aCarriedSensorReadsBeforeItIsDropped()
    {
        Driver driver;
        driver.carry("Ultrasonic", {1, 0, 0}, false);
        QCOMPARE(driver.reading("ultrasonic1"), "3 m");
        QDragLeaveEvent leave;
        QApplication::sendEvent(&driver.view(), &leave);
        QCOMPARE(driver.value("sensors"), QJsonArray());

        driver.carry("Ultrasonic", {0, 2.97, 0}, true);
        QCOMPARE(driver.vector("sensors.ultrasonic1.position"), Vec3(0, 2.995, 1));
        QCOMPARE(driver.vector("sensors.ultrasonic1.rotation_deg"), Vec3(0, 0, -90));
        QCOMPARE(driver.reading("ultrasonic1"), "5.995 m");
        QCOMPARE(driver.undoSteps(), 1);

        driver.click({-3, 1, 0});
        driver.view().fit({{-9, -9, 0}, {9, 9, 0}});
        driver.carry("Ultrasonic", {-4.17, 0, 0}, true);
        QCOMPARE(driver.vector("sensors.ultrasonic2.position").x, -3.995);
        driver.window.views().fitAll();

        driver.carry("Lidar", {-1.6, -2, 0}, true);
        QCOMPARE(driver.value("sensors.lidar1.mount"), "cart");
        QCOMPARE(driver.vector("sensors.lidar1.position"), Vec3(0.4, 0, 0.25));
    }

    void handlesMoveAndAimInOneStepEach()
    {
        Driver driver(ranger);
        driver.beginDrag(driver.pixelOf({0, 1, 1}), driver.pixelOf({-1, 2, 1}));
        QCOMPARE(driver.reading("a"), "2.5 m");
        driver.key(Qt::Key_Escape);
        QTest::mouseRelease(driver.window.windowHandle(), Qt::LeftButton);
        QCOMPARE(driver.reading("a"), "4 m");
        QCOMPARE(driver.undoSteps(), 0);

        driver.drag(Vec3{0, 1, 1}, Vec3{-1.01, 0.51, 1});
        QCOMPARE(driver.vector("sensors.a.position"), Vec3(-1, 0.5, 1));
        const QPoint sensor = driver.pixelOf({-1, 0.5, 1});
        driver.drag(sensor + QPoint(84, 0), sensor + QPoint(2, -100));
        QCOMPARE(driver.reading("a"), "2.5 m");
        driver.key(Qt::Key_Down);
        driver.key(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(driver.vector("sensors.a.position"), Vec3(-1, -0.05, 1));
        QVERIFY(!driver.workspace.run.record());

        driver.key(Qt::Key_Z, Qt::ControlModifier);
        while (driver.undoSteps() > 2)
            driver.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.workspace.document.undoStack().undoText(), "Aim a");
    }

    void undoUnderAPressedButtonEndsTheGesture()
    {
        Driver driver;
        driver.carry("Ultrasonic", {1, 0, 0}, true);
        const QPoint sensor = driver.pixelOf({1, 0, 1});
        driver.beginDrag(sensor, sensor);
        driver.key(Qt::Key_Z, Qt::ControlModifier);
        const QPoint aside = driver.view().mapTo(&driver.window, sensor + QPoint(50, 0));
        QTest::mouseMove(driver.window.windowHandle(), aside);
        QTest::mouseRelease(driver.window.windowHandle(), Qt::LeftButton, {}, aside);
        QCOMPARE(driver.value("sensors"), QJsonArray());
    }

    void placesMovesAndAimsIn3D()
    {
        Driver driver;
        driver.key(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!driver.view().isPlan());
        driver.view().fit({{-4, -3, 0}, {4, 3, 5}});
        driver.carry("Ultrasonic", {2, 2, 1.5}, true);
        QCOMPARE(driver.vector("sensors.ultrasonic1.position"), Vec3(2, 2, 1.505));
        QCOMPARE(driver.reading("ultrasonic1"), "no return");

        const Vec3 origin{2, 2, 1.505};
        const double pixel = driver.view().metresPerPixel(origin);
        driver.drag(origin + Vec3{0, 0, 84 * pixel}, Vec3{-1, 2, 0});

        const Vec3 angles = driver.vector("sensors.ultrasonic1.rotation_deg");
        QCOMPARE(angles.y, 25.0);
        QCOMPARE(std::abs(angles.z), 180.0);
        driver.drag(origin + Vec3{0, 0, 52 * pixel}, origin + Vec3{0, 0, 52 * pixel + 0.5});
        COMPARE_NEAR((driver.vector("sensors.ultrasonic1.position") - Vec3{2, 2, 2}).length(), 0, 0.051);
    }

    void aRowStaysParametricUntilBrokenApart()
    {
        Driver driver;
        driver.clickPalette("Ultrasonic");
        driver.activate("tool row");
        driver.drag(Vec3{-3, 1, 0}, Vec3{1, 1, 0});
        QCOMPARE(driver.reading("row1_5"), "1 m");
        driver.type("row.spacing_m", "2");
        QCOMPARE(driver.workspace.stage.snapshot().sensors.size(), 3);

        driver.click({-1, 1, 1});
        driver.type("position", "0,5", 2);
        QCOMPARE(driver.reading("row1_2"), "0.5 m");
        QCOMPARE(driver.reading("row1_3"), "1 m");
        driver.workspace.selection.set({"sensors.row1"});
        breakRowsApart(driver.workspace);
        QCOMPARE(driver.vector("sensors.row1_2.position"), Vec3(-1, 1, 0.5));
        QCOMPARE(driver.workspace.selection.items().size(), 3);
    }

    void editsSeveralAtOnce()
    {
        Driver driver(twoRangers);
        driver.drag(Vec3{-3, 2.6, 0}, Vec3{0.5, 0.5, 0});
        QCOMPARE(driver.workspace.selection.items(), QStringList({"sensors.a", "sensors.b"}));
        QCOMPARE(driver.find<QWidget>("rate_hz")->findChild<QLineEdit*>()->placeholderText(), "mixed");
        driver.type("rate_hz", "-3");
        QCOMPARE(driver.undoSteps(), 0);
        driver.type("position", "0.5", 1);
        QCOMPARE(driver.vector("sensors.b.position"), Vec3(-2, 0.5, 1));

        driver.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(driver.workspace.selection.items(), QStringList({"sensors.a1", "sensors.b1"}));
        QCOMPARE(driver.value("sensors.b1.rate_hz"), 5);
        driver.click({2, 2, 0}, Qt::ShiftModifier);
        driver.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(driver.value("sensors").toArray().size(), 2);
        QVERIFY(driver.value("world.objects.crate").isUndefined());
        driver.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(driver.workspace.selection.items().size(), 3);
        QCOMPARE(driver.vector("world.objects.crate.position"), Vec3(2, 2, 0.75));
        driver.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(driver.vector("world.objects.crate1.position").x > 2.1);
    }

    void aSensorOutlivesTheRenamingAndDeletingOfItsCarrier()
    {
        Driver driver(R"({"id": "a", "type": "ultrasonic", "mount": "cart"})");
        driver.workspace.selection.set({"world.objects.cart"});
        driver.type("id", "tug");
        QCOMPARE(driver.value("sensors.a.mount"), "tug");
        driver.type("id", "crate");
        VERIFY_CONTAINS(driver.workspace.problems().at(0).text(), "is taken");
        driver.key(Qt::Key_Delete);
        QCOMPARE(driver.vector("sensors.a.position"), Vec3(-2, -2, 0.2));
        QVERIFY(driver.workspace.problems().empty());
    }

    void scalesAPlanAndTracesAWall()
    {
        Driver driver(ranger);
        QImage image(400, 200, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(driver.folder.path("plan.png")));
        driver.dropFile(driver.folder.path("plan.png"));
        const QColor shown = driver.view().capture().pixelColor(driver.pixelOf({7, 4, 0}));
        QVERIFY(shown.red() > shown.blue() + 80);

        // It starts 20 m wide, so these points are 200 of its pixels apart.
        driver.click({-5, 4, 0});
        driver.onNextDialog([](QDialog& dialog) {
            static_cast<QInputDialog&>(dialog).setDoubleValue(4);
            dialog.accept();
        });
        driver.click({5, 4, 0});
        COMPARE_NEAR(driver.value("plans.plan1.scale").toDouble(), 0.02, 1e-4);

        driver.window.views().fitAll();
        driver.activate("tool world.wall");
        driver.click({1, 0, 0});
        driver.click({1, 2, 0});
        driver.key(Qt::Key_Return);
        COMPARE_NEAR(driver.reading("a").chopped(2).toDouble(), 0.95, 0.05);
    }

    void readsAndTracesADrawing()
    {
        Driver driver(ranger);
        const QString file = driver.folder.write("site.dxf", drawing);
        const DxfDrawing read = readDxf(file);
        QCOMPARE(read.metresPerUnit, 0.001);
        QCOMPARE(read.strokes.size(), 2);
        COMPARE_NEAR(read.strokes[0].points.boundingRect().right(), 1513, 1);
        QCOMPARE(read.strokes[1].points.last(), QPointF(2000, 1000));
        const QString broken = driver.folder.write("broken.dxf", QByteArray(drawing).replace("600", "6OO"));
        VERIFY_CONTAINS(inputErrorOf([&] { readDxf(broken); }), "broken.dxf: line 32: expected a number");

        driver.dropFile(file);
        driver.activate("tool world.wall");
        driver.click({-3, 0.03, 0});
        driver.click({1, 0, 0});
        driver.key(Qt::Key_Return);
        QCOMPARE(driver.vector("world.objects.wall1.points.0"), Vec3(-3.013, 0.017, 0));

        Random random(1, "dxf");
        for (int trial = 0; trial < 200; ++trial) {
            QByteArrayList lines = drawing.split('\n');
            for (int i = 0; i < 3; ++i)
                lines[static_cast<qsizetype>(random.below(lines.size()))] =
                    lines[static_cast<qsizetype>(random.below(lines.size()))];
            const QString mutant = driver.folder.write(QString("mutant%1.dxf").arg(trial), lines.join('\n'));
            const QString error = inputErrorOf([&] { readDxf(mutant); });
            QVERIFY(error.isEmpty() || error.startsWith(mutant));
        }
    }

    void importsSensorPositions()
    {
        Driver driver(ranger);
        importSensors(
            driver.workspace,
            driver.folder.write("places.csv", "Name;x (cm);y (cm)\r\na;150,5;0\r\ndoor 1;-100;50\r\n"),
            "ultrasonic", 1.2);
        driver.settle();
        QCOMPARE(driver.reading("a"), "2.495 m");
        QCOMPARE(driver.vector("sensors.door_1.position"), Vec3(-1, 0.5, 1.2));
        QCOMPARE(driver.undoSteps(), 1);
    }
};

SIMWRIGHT_SUITE(LayoutEditingTest)
#include "LayoutEditingTest.moc"
