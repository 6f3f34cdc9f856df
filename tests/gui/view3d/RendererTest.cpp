#include "app/workbench/model/Selection.h"
#include "app/workbench/style/Theme.h"
#include "app/workbench/view3d/SceneRenderer.h"
#include "app/workbench/view3d/ScreenMarks.h"
#include "tests/gui/view3d/Pixels.h"
#include "tests/support/Suite.h"

#include <QPainter>

namespace simwright {
namespace {

using testing::colorAt;
using testing::isShadeOf;

constexpr Color red{220, 0, 0};
constexpr Color green{0, 220, 0};
constexpr Color blue{0, 0, 220};

Mesh triangleAt(const Vec3& at)
{
    return std::make_shared<const TriangleMesh>(
        TriangleMesh{{at + Vec3{-1, -1, 0}, at + Vec3{1, -1, 0}, at + Vec3{0, 1, 0}}, {{0, 1, 2}}});
}

} // namespace

class RendererTest : public QObject {
    Q_OBJECT

    std::optional<SceneRenderer> renderer_;
    OrbitCamera camera_;
    QImage picture_;

    void draw(const Shapes& shapes, double pixelRatio = 1)
    {
        renderer_->invalidate();
        picture_ = renderer_->render(shapes, Selection(), camera_, pixelRatio, Finish::Smooth);
    }

    QColor seenAt(const Vec3& point, const QPointF& shift = {}) const
    {
        return colorAt(picture_, camera_.project(point).value() + shift);
    }

    bool shows(Color color, const Vec3& point) const { return isShadeOf(seenAt(point), toQColor(color)); }

private slots:
    void initTestCase() { renderer_.emplace(); }
    void init() { camera_ = {}; }
    void cleanupTestCase() { renderer_.reset(); }

    void solidsHaveTheirSizeAndPose()
    {
        draw({{Box{{3, 0.2, 0.2}}, {{-2, 0, 0}, Quat::fromYaw(pi / 4)}, red},
              {Cylinder{0.2, 3}, {{0, 0, 0}}, green},
              {Sphere{0.7}, {{2, 0, 0}}, blue}});
        QVERIFY(shows(red, {-1, 1, 0}) && !shows(red, {-3, 1, 0}));
        QVERIFY(shows(green, {0, 0, 1.4}) && !shows(green, {0, 0, 1.8}));
        QVERIFY(shows(blue, {2, 0, 0.65}) && !shows(blue, {2, 0, 1}));
    }

    void aPointLandsOnItsPixel_data()
    {
        QTest::addColumn<double>("east");
        QTest::addColumn<double>("pixelRatio");
        QTest::newRow("plain") << 0.0 << 1.0;
        QTest::newRow("survey coordinates") << 5'412'345.678 << 1.0;
        QTest::newRow("high DPI") << 0.0 << 2.0;
        QTest::newRow("fractional DPI") << 0.0 << 1.25;
    }

    void aPointLandsOnItsPixel()
    {
        QFETCH(double, east);
        QFETCH(double, pixelRatio);
        const Vec3 point{east + 1.234, -0.77, 0.9};
        camera_.centreOn({east, 0, 0});
        draw({{triangleAt(point - Vec3{0, 0, 0.01}), {}, green}, {Points{{point}, 10}, {}, red}}, pixelRatio);
        QCOMPARE(picture_.size(), QSize(640, 480) * pixelRatio);
        QPointF sum;
        int count = 0;
        for (int y = 0; y < picture_.height(); ++y) {
            for (int x = 0; x < picture_.width(); ++x) {
                if (const QRgb seen = picture_.pixel(x, y); qRed(seen) > qGreen(seen) + 10) {
                    sum += QPointF(x + 0.5, y + 0.5) / pixelRatio;
                    ++count;
                }
            }
        }
        COMPARE_NEAR(QLineF(sum / count, *camera_.project(point)).length(), 0, 0.3);
        COMPARE_NEAR(count / (pixelRatio * pixelRatio), pi * 25, 6);
        QVERIFY(shows(green, point + Vec3{0.9, -0.95, 0}) && !shows(green, point + Vec3{0.9, -1.05, 0}));
    }

    void solidsHideMarksAndBeamsDoNot()
    {
        const Vec3 front = camera_.forward() * -2;
        const Shape line{Lines{{camera_.right() * -3, camera_.right() * 3}, 4}, {}, red};
        draw({{Sphere{0.5}, {front}, green}, line});
        QVERIFY(shows(green, {}));
        QVERIFY(shows(red, camera_.right() * 2));
        QVERIFY(seenAt(camera_.right() * 2, {0, 3.5}) != toQColor(red));

        draw({{Sphere{0.5}, {front}, {0, 0, 220, 60}}, {Box{{1, 1, 1}}, {}, green}, line});
        const QColor through = seenAt(camera_.up() * 0.3);
        QVERIFY(through.green() > 50 && through.blue() > 50 && through.red() == 0);
    }

    void aLineFromBehindTheCameraShows()
    {
        const Vec3 behind = camera_.eye() - camera_.forward() * 5 - camera_.up();
        draw({{Lines{{behind, {}}, 4}, {}, red}});
        QVERIFY(shows(red, behind * 0.3));
    }

    void theGridStaysOffAFloor()
    {
        draw({{Box{{6, 6, 0.1}}, {{0, 0, -0.05}}, green}});
        for (double x = -2.5; x < 2.5; x += 0.01)
            QVERIFY(shows(green, {x, 0.3, 0}));
        draw({});
        QVERIFY(seenAt({0, 0.5, 0}) != themeColors().canvas);
        QCOMPARE(seenAt({0.5, 0.5, 0}), themeColors().canvas);
    }

    void meshesComeAndGoAtOnce()
    {
        // Each is freed before the next is made, so addresses recur.
        for (int i = -2; i <= 2; ++i) {
            const Vec3 at = camera_.right() * (1.5 * i);
            draw({{triangleAt(at), {}, red}, {Mesh(std::make_shared<TriangleMesh>()), {}, blue}});
            QVERIFY(shows(red, at) && !shows(red, at - camera_.right() * 1.5));
        }
    }

    void aDraftShowsTheSameScene()
    {
        const Shapes shapes{{Sphere{1}, {}, red}};
        draw(shapes);
        camera_.centreOn(camera_.right() * 3);
        picture_ = renderer_->render(shapes, Selection(), camera_, 1, Finish::Draft);
        QVERIFY(shows(red, {}) && !shows(red, camera_.target()));
    }

    void aLabelGivesWayToAHandle()
    {
        picture_ = QImage(640, 480, QImage::Format_RGB32);
        picture_.fill(Qt::green);
        const Vec3 handle = (camera_.right() * 30 + camera_.up() * 14) * camera_.metresPerPixel({});
        QPainter painter(&picture_);
        paintLabels(painter, camera_, {{Label{"<b>a caption</b>"}}}, {{Points{{handle}}}});
        QCOMPARE(seenAt(handle), Qt::green);
        QVERIFY(seenAt({}, {-30, -14}) != Qt::green);
    }

    void bothSidesAreLitAlike()
    {
        draw({{triangleAt({}), {}, red}});
        const QColor front = seenAt({});
        draw({{triangleAt({}), {{}, Quat::aboutAxis({0, 1, 0}, pi)}, red}});
        QCOMPARE(seenAt({}), front);
    }

    void normalsBreakAtEdgesAndBendRoundCurves()
    {
        QCOMPARE(shaded(*tessellate(Box{{1, 2, 3}})).vertices.size(), 24U);
        for (const ShadedMesh::Vertex& vertex : shaded(*tessellate(Sphere{1})).vertices)
            COMPARE_NEAR((vertex.normal - vertex.position).length(), 0, 0.01);
    }
};

SIMWRIGHT_SUITE(RendererTest)

} // namespace simwright

#include "RendererTest.moc"
