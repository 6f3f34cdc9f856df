#include "app/workbench/edit/Editor.h"
#include "app/workbench/model/MimeTypes.h"
#include "app/workbench/style/Theme.h"
#include "app/workbench/view3d/View3D.h"
#include "tests/gui/view3d/Pixels.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <QMimeData>

namespace simwright {
namespace {

using testing::colorAt;
using testing::isShadeOf;

const QByteArray scenario = R"({"format": 1, "world": {"type": "rig", "floor_size": [10, 8], "objects": [
    {"id": "crate", "type": "box", "position": [2, 1, 0.5], "size": [1, 1, 1], "color": "#00c000"}]}})";
const QString crate = "world.objects.crate";
const Vec3 crateTop{2.3, 1.3, 1};
const QPoint sky{20, 20};

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

    std::optional<Workspace> workspace_;
    std::optional<Editor> editor_;
    std::optional<View3D> view_;

    QPointF pixelOf(const Vec3& point) const { return view_->project(point).value(); }
    bool showsCrateAt(const Vec3& point)
    {
        return isShadeOf(colorAt(view_->capture(), pixelOf(point)), Qt::green);
    }

    void drag(Qt::MouseButton button, const QPoint& from, const QPoint& step)
    {
        QTest::mousePress(&*view_, button, {}, from);
        QTest::mouseMove(&*view_, from + step / 2);
        QTest::mouseMove(&*view_, from + step);
        QTest::mouseRelease(&*view_, button, {}, from + step);
    }

private slots:
    void init()
    {
        applyTheme(Theme::Light);
        workspace_.emplace(testing::builtinRegistry());
        editor_.emplace(*workspace_);
        view_.emplace(*workspace_, *editor_);
        workspace_->document.reset(parseScenario(scenario, "test", QDir::tempPath()), {});
        view_->fit({{-5, -4, 0}, {5, 4, 1}});
        view_->resize(500, 600);
        view_->show();
        QVERIFY(QTest::qWaitForWindowExposed(&*view_));
        QTRY_VERIFY(workspace_->isSettled());
    }

    void cleanup()
    {
        view_.reset();
        editor_.reset();
        workspace_.reset();
    }

    void aFitBeforeTheFirstShowHolds()
    {
        for (const Vec3& corner : {Vec3{-5, -4, 0}, {5, -4, 0}, {-5, 4, 0}, {5, 4, 0}})
            QVERIFY(QRectF(view_->rect()).contains(pixelOf(corner)));
    }

    void aBodyShowsWhereItProjects()
    {
        using enum View3D::Standpoint;
        for (const auto standpoint : {Isometric, Top, Front, Side}) {
            view_->lookFrom(standpoint);
            QVERIFY(showsCrateAt({2, 1, 0.5}));
            QVERIFY(!showsCrateAt({-2, -1, 0.5}));
        }
        view_->resize(900, 400);
        QTRY_COMPARE(view_->capture().deviceIndependentSize(), QSizeF(900, 400));
        QVERIFY(showsCrateAt({2, 1, 0.5}));
    }

    void anEditMovesTheBody()
    {
        QVERIFY(showsCrateAt(crateTop));
        workspace_->document.edit("Move", {{crate + ".position", QJsonArray{-2, -1, 0.5}}});
        QTRY_VERIFY(workspace_->isSettled());
        QVERIFY(showsCrateAt({-2, -1, 0.5}) && !showsCrateAt(crateTop));
    }

    void aClickSelectsAndTints()
    {
        QTest::mouseClick(&*view_, Qt::LeftButton, {}, pixelOf(crateTop).toPoint());
        QCOMPARE(workspace_->selection.items(), QStringList{crate});
        QVERIFY(!showsCrateAt(crateTop));
    }

    void theBackgroundFollowsTheTheme()
    {
        QVERIFY(colorAt(view_->capture(), sky).lightness() > 200);
        applyTheme(Theme::Dark);
        QTRY_VERIFY(colorAt(view_->capture(), sky).lightness() < 70);
    }

    void theMouseMovesTheCamera()
    {
        const QPointF start = pixelOf(crateTop);
        drag(Qt::MiddleButton, start.toPoint(), {-40, 30});
        const QPointF panned = pixelOf(crateTop);
        COMPARE_NEAR(QLineF(panned, start + QPointF(-40, 30)).length(), 0, 0.2);

        const double before = view_->metresPerPixel(crateTop);
        QWheelEvent wheel(panned, view_->mapToGlobal(panned), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&*view_, &wheel);
        COMPARE_NEAR(QLineF(pixelOf(crateTop), panned).length(), 0, 0.01);
        QVERIFY(view_->metresPerPixel(crateTop) < 0.8 * before);

        const QVariantList saved = view_->saveCamera();
        const QImage picture = view_->capture();
        const Vec3 gaze = view_->rayAt(view_->rect().center()).direction;
        drag(Qt::LeftButton, sky, {100, 0});
        QVERIFY(view_->rayAt(view_->rect().center()).direction.dot(gaze) < 0.95);
        QVERIFY(showsCrateAt(crateTop));
        view_->restoreCamera(saved);
        QCOMPARE(view_->capture(), picture);
    }

    void aDroppedSensorLandsUnderThePointer()
    {
        QMimeData data;
        data.setData(mime::sensorType, "ultrasonic");
        const QPoint pixel = pixelOf(crateTop).toPoint();
        QDragEnterEvent enter(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&*view_, &enter);
        QApplication::sendEvent(&*view_, &drop);
        QTRY_COMPARE(workspace_->stage.snapshot().sensors.size(), 1U);
        COMPARE_NEAR((workspace_->stage.snapshot().sensors[0].pose.position - crateTop).length(), 0, 0.15);
    }
};

SIMWRIGHT_SUITE(ViewTest)

} // namespace simwright

#include "ViewTest.moc"
