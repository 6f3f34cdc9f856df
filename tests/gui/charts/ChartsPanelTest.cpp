#include "app/workbench/charts/ChartsPanel.h"
#include "app/workbench/charts/ChannelList.h"
#include "app/workbench/charts/ChartGrid.h"
#include "app/workbench/charts/ChartTile.h"
#include "app/workbench/charts/TimeAxis.h"
#include "app/workbench/model/MimeTypes.h"
#include "app/workbench/style/Theme.h"
#include "tests/gui/charts/Bench.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>
#include <QTreeView>

using namespace simwright;
using namespace simwright::testing;

class ChartsPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Bench> bench_;
    std::unique_ptr<ChartsPanel> panel_;

    const std::vector<ChartTile*>& tiles() const { return child<ChartGrid>(*panel_).tiles(); }
    ChartTile& tile(const QString& id) const { return child<ChartTile>(*panel_, "chart_" + id); }

    void setChart(const QByteArray& json) { bench_->edit({{"charts", QJsonArray{parseObject(json)}}}); }

    void drop(const QString& channel, QPoint place)
    {
        QMimeData data;
        data.setData(mime::channels, channel.toUtf8());
        QWidget* viewport = child<ChartGrid>(*panel_).viewport();
        QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(viewport, &enter);
        QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(viewport, &release);
        bench_->settle();
    }

private slots:
    void init()
    {
        bench_ = std::make_unique<Bench>();
        panel_ = std::make_unique<ChartsPanel>(bench_->workspace);
        expose(*panel_);
    }

    void cleanup()
    {
        panel_.reset();
        bench_.reset();
    }

    void eachSensorHasAChartThatFillsDuringTheRun()
    {
        VERIFY_CONTAINS(painted(tile("front")).message, "Run the scenario");
        bench_->workspace.run.runTo(std::chrono::seconds(5));
        bench_->settle();
        COMPARE_NEAR(painted(tile("front")).lines.at(0).points.back().x(), 5, 0.2);
        bench_->run();
        const PlotContent& front = painted(tile("front"));
        COMPARE_NEAR(front.lines.at(0).points.back().x(), 20, 0.2);
        COMPARE_NEAR(front.lines[0].points.front().y(), 3.7, 0.15);
        QCOMPARE(front.left.title, "range (m)");
        QCOMPARE(painted(tile("up")).lines.at(0).reading, "no return");
        QVERIFY(tile("up").shown().lines[0].noReturns.size() > 100);
    }

    void aPlacedSensorGetsAChartBesideTheScenariosOwn()
    {
        setChart(R"({"id": "own", "channels": ["*.range"]})");
        QCOMPARE(tiles().size(), 1U);
        QCOMPARE(painted(tile("own")).lines.size(), 2U);
        bench_->edit(
            {{"sensors.laser", parseObject(R"({"id": "laser", "type": "lidar", "mount": "default"})")}});
        const PlotContent& scan = painted(tile("laser"));
        VERIFY_CONTAINS(scan.x.title, "Angle");
        QVERIFY(scan.lines.at(0).points.size() > 10);
    }

    void droppingChannelsIsUndoable()
    {
        const std::size_t before = tiles().size();
        drop("front.range.true", tile("front").geometry().center());
        QCOMPARE(bench_->at("charts.front.channels"), (QJsonArray{"front.range", "front.range.true"}));
        QCOMPARE(tiles().size(), before);
        drop("up.range.true", {child<ChartGrid>(*panel_).viewport()->width() - 20, 50});
        QCOMPARE(tiles().size(), before + 1);
        QCOMPARE(bench_->undoSteps(), 2);
        bench_->workspace.document.undoStack().setIndex(0);
        bench_->settle();
        QCOMPARE(tiles().size(), before);
        QCOMPARE(painted(tile("front")).lines.size(), 1U);
    }

    void aChartAddedToAVisiblePanelIsDrawn()
    {
        bench_->run();
        setChart(R"({"id": "late", "channels": ["front.range"]})");
        const QImage first = tile("late").grab().toImage();
        tile("late").invalidate();
        QCOMPARE(tile("late").grab().toImage(), first);
    }

    void theListFiltersAndChartsOnADoubleClick()
    {
        QTest::keyClicks(&child<QLineEdit>(*panel_, "channelFilter"), "UP*true");
        auto& list = child<QTreeView>(*panel_, "channelList");
        QCOMPARE(list.model()->index(0, 0).data(), "up.range.true");
        QCOMPARE(list.model()->index(0, 1).data(), "no return");
        const QPoint row = list.visualRect(list.model()->index(0, 0)).center();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row);
        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, row);
        QCOMPARE(bench_->at("charts.chart1.channels"), QJsonArray{"up.range.true"});
    }

    void theListRepaintsWhenOnlyItsReadingsChange()
    {
        struct PaintCounter : QObject {
            int count = 0;
            bool eventFilter(QObject*, QEvent* event) override
            {
                count += event->type() == QEvent::Paint ? 1 : 0;
                return false;
            }
        } paints;
        const TimeAxis axis;
        ChannelList list(axis);
        list.setChannels(Channels(bench_->workspace));
        expose(list);
        bench_->edit({{"sensors.front.errors.bias", 0.2}});
        QTest::qWait(50);
        child<QTreeView>(list).viewport()->installEventFilter(&paints);
        list.setChannels(Channels(bench_->workspace));
        QTRY_VERIFY(paints.count > 0);
    }

    void aTopicSharesItsSlashWithTheLog()
    {
        const QString file = bench_->scratch.write("a.csv", "t,/range,/both,both\n0,1,2,3\n1,4,5,6\n");
        const QJsonObject pair{{"id", "r"}, {"real", "/range"}, {"sim", "front.range"}};
        bench_->edit(
            {{"logs.real", QJsonObject{{"id", "real"}, {"file", file}, {"pairs", QJsonArray{pair}}}}});
        const Channels channels(bench_->workspace);
        QCOMPARE(channels.find("front.range")->partners, QStringList{"real/range"});
        QCOMPARE(channels.matching("real/*both").size(), 2U);
    }

    void removingTheLastChartDoesNotBringBackTheDefaults()
    {
        setChart(R"({"id": "own", "channels": ["gone"]})");
        VERIFY_CONTAINS(painted(tile("own")).message, "no channel gone");
        QTest::mouseClick(&child<QToolButton>(tile("own"), "removeChart"), Qt::LeftButton);
        bench_->settle();
        QCOMPARE(tiles().size(), 1U);
        VERIFY_CONTAINS(painted(*tiles()[0]).message, "Drag channels");
    }

    void theMouseMovesTheCursorsOfAllCharts()
    {
        bench_->run();
        drag(tile("front"), pixelAt(tile("front"), 12), pixelAt(tile("front"), 1));
        COMPARE_NEAR(toSeconds(bench_->workspace.run.cursor()), 1, 0.1);
        QTest::mouseClick(&tile("front"), Qt::LeftButton, Qt::ShiftModifier, pixelAt(tile("front"), 4));
        COMPARE_NEAR(painted(tile("up")).cursor.value(), 1, 0.1);
        COMPARE_NEAR(tile("up").shown().secondCursor.value(), 4, 0.1);
        const SignalPtr range = bench_->workspace.run.record()->store().signal("front.range");
        const auto at = [&](double seconds) {
            return range->value(range->countUpTo(fromSeconds(seconds)) - 1);
        };
        COMPARE_NEAR(painted(tile("front")).lines[0].reading.section("Δ", 1).toDouble(), at(4) - at(1), 0.06);
    }

    void zoomAndPanAreLinked()
    {
        bench_->run();
        const QPoint pointer = pixelAt(tile("front"), 5);
        QWheelEvent wheel(pointer, tile("front").mapToGlobal(pointer), {}, {0, 360}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&tile("front"), &wheel);
        const Extent zoom = *painted(tile("up")).x.extent;
        QVERIFY(lengthOf(zoom) < 12);
        COMPARE_NEAR((5 - zoom.low) / lengthOf(zoom), 0.25, 0.01);
        drag(tile("front"), pixelAt(tile("front"), 8), pixelAt(tile("front"), 6), Qt::MiddleButton);
        COMPARE_NEAR(painted(tile("up")).x.extent->low, zoom.low + 2, 0.1);
        QTest::mouseClick(&child<QToolButton>(*panel_, "fitCharts"), Qt::LeftButton);
        COMPARE_NEAR(lengthOf(*painted(tile("up")).x.extent), 20, 1e-9);
    }

    void theRealChannelIsOverlaidInTheSameUnit()
    {
        bench_->run();
        const QJsonObject pair{{"id", "r"}, {"real", "range"}, {"sim", "front.range"}};
        bench_->edit({{"logs.real", QJsonObject{{"id", "real"},
                                                {"file", bench_->writeLog("a.csv", 100)},
                                                {"offset_s", -100},
                                                {"pairs", QJsonArray{pair}}}}});
        const std::vector<PlotLine>& lines = painted(tile("front")).lines;
        QCOMPARE(lines.at(1).name, "real/range");
        COMPARE_NEAR(lines[1].points.at(200).x(), lines[0].points.at(200).x(), 1e-6);
        COMPARE_NEAR(lines[1].points[200].y() - lines[0].points[200].y(), 0.03, 1e-6);
    }

    void thePinnedRunIsDashedAndAStaleRunSaysSo()
    {
        bench_->run();
        bench_->workspace.run.setPinned(true);
        QVERIFY(!child<QLabel>(*panel_, "staleNote").isVisible());
        bench_->edit({{"sensors.front.errors.bias", 0.2}});
        QVERIFY(child<QLabel>(*panel_, "staleNote").isVisible());
        bench_->run();
        const std::vector<PlotLine>& lines = painted(tile("front")).lines;
        QVERIFY(lines.at(1).dashed);
        COMPARE_NEAR(lines[0].points.at(200).y() - lines[1].points.at(200).y(), 0.2, 0.02);
    }

    void plotsOneChannelAgainstAnotherOnTheSecondAxis()
    {
        bench_->edit({{"sensors.front.errors.scale", 0.5}});
        bench_->run();
        setChart(
            R"({"id": "xy", "channels": ["front.range"], "right_axis": ["front.range"], "x": "front.range.true"})");
        const PlotContent& content = painted(tile("xy"));
        QCOMPARE(content.x.title, "front.range.true (m)");
        QCOMPARE(content.right.title, "range (m)");
        QVERIFY(content.lines.at(0).points.size() > 300);
        for (const QPointF& point : content.lines[0].points)
            COMPARE_NEAR(point.y(), point.x() / 2, 0.05);
    }

    void exportsEachFormat()
    {
        bench_->run();
        QMenu* menu = tile("front").createMenu();
        for (const QString suffix : {"csv", "png", "pdf"}) {
            saveNextAs(bench_->scratch.path("out"));
            child<QAction>(*menu, "export_" + suffix).trigger();
        }
        const QByteArray csv = contentsOf(bench_->scratch.path("out.csv"));
        VERIFY_CONTAINS(csv.left(40), "front.range");
        QCOMPARE(csv.count('\n'),
                 qsizetype(bench_->workspace.run.record()->store().find("front.range")->size() + 1));
        QCOMPARE(QImage(bench_->scratch.path("out.png")).size(), QSize(1920, 800));
        QVERIFY(contentsOf(bench_->scratch.path("out.pdf")).startsWith("%PDF"));
    }

    void followsTheThemeAndRestsWhileHidden()
    {
        applyTheme(Theme::Dark);
        painted(tile("front"));
        QCOMPARE(tile("front").grab().toImage().pixelColor(1, 1),
                 QApplication::palette().color(QPalette::Base));
        panel_->hide();
        bench_->run();
        QVERIFY(tile("front").shown().lines.at(0).points.empty());
        expose(*panel_);
        QVERIFY(!painted(tile("front")).lines.at(0).points.empty());
    }
};

SIMWRIGHT_SUITE(ChartsPanelTest)
#include "ChartsPanelTest.moc"
