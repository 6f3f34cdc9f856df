#include "app/workbench/charts/ChartGrid.h"
#include "app/workbench/charts/ChartTile.h"
#include "app/workbench/charts/ChartsPanel.h"
#include "app/workbench/charts/SpaceTimeMap.h"
#include "tests/gui/charts/Bench.h"

#include <simwright/Random.h>

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <QTreeView>

using namespace simwright;
using namespace simwright::testing;

namespace {

/// Bands of one channel each, at ten samples a second.
struct Bands {
    SignalStore store;
    CurveMaker maker;
    std::shared_ptr<Stream> stream;
    PlotMap frame;
    std::vector<Curve> curves;

    explicit Bands(int count) : stream(store.addStream(std::vector<ChannelInfo>(count, {.name = "band"})))
    {
        for (const SignalPtr& signal : store.all()) {
            const auto place = static_cast<double>(curves.size());
            frame.bands.push_back({signal->info().name, {place, place + 1}});
            curves.push_back(maker.make({}, {{}, signal}, 0));
        }
    }

    void append(const std::vector<double>& row) const
    {
        stream->append(std::chrono::milliseconds(100 * stream->size()), row);
    }
};

QByteArray row(const QByteArray& id)
{
    return QByteArray(R"(, {"type": "ultrasonic", "mount": "world", "position": [0, 5, 3], "id": "ID",
                 "row": {"count": 100, "to": [22, 5, 3]}})")
        .replace("ID", id);
}

} // namespace

class MapChartTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Bench> bench_;
    std::unique_ptr<ChartsPanel> panel_;

    const std::vector<ChartTile*>& tiles() const { return child<ChartGrid>(*panel_).tiles(); }
    ChartTile& tile(const QString& id) const { return child<ChartTile>(*panel_, "chart_" + id); }

    /// A box 1 m high crosses under "lane", a row of 12 rangers 2 m apart, at 2 m/s.
    void open(const QByteArray& moreSensors = {})
    {
        const QJsonObject json = parseObject(R"({"format": 1, "duration_s": 14,
            "world": {"type": "rig", "floor_size": [60, 20], "objects": [
                {"id": "box", "type": "box", "position": [-2, 0, 0.5], "size": [1, 1, 1],
                 "motion": "waypoints", "waypoints": [[28, 0]], "speed_mps": 2, "acceleration_mps2": 100}]},
            "sensors": [{"id": "lane", "type": "ultrasonic", "mount": "world", "position": [0, 0, 3],
                         "rotation_deg": [0, 90, 0], "row": {"count": 12, "to": [22, 0, 3]}})" +
                                             moreSensors + "]}");
        bench_->workspace.document.reset({json, "lane.sim.json", bench_->scratch.path()}, {});
        bench_->settle();
    }

    void select(const QStringList& paths)
    {
        bench_->workspace.selection.set(paths);
        bench_->settle();
    }

    QRgb colorAt(ChartTile& chart, QPointF point) const
    {
        painted(chart);
        return chart.grab().toImage().pixel(chart.scale().toPixel(point).toPoint());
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

    void oneSampleShowsAtAnySize()
    {
        Bands bands(48);
        for (int sample = 0; sample < 20000; ++sample) {
            std::vector<double> row(48, 2.4);
            row[7] = sample == 12345 ? 0.9 : 2.4;
            row[20] = sample == 333 ? 3.0 : 2.4;
            row[30] = sample == 5000 ? noReturn : 2.4;
            row[40] = sample == 6000 ? notSent : 2.4;
            bands.append(row);
        }
        const PlotContent content{.x = {{}, Extent{0, 2000}},
                                  .left = {{}, Extent{0, 48}},
                                  .map = SpaceTimeMap(bands.frame, bands.curves).picture({0, 2000}, 400)};
        for (const QSize size : {QSize(400, 200), QSize(37, 11)}) {
            QImage image(size, QImage::Format_RGB32);
            QPainter painter(&image);
            const PlotScale scale{content, image.rect()};
            paintMap(painter, scale);
            const auto isNear = [&](QPointF point, double reading) {
                bool found = false;
                for (int i = 0; i < 9; ++i) {
                    const QPoint pixel = scale.toPixel(point).toPoint() + QPoint(i % 3 - 1, i / 3 - 1);
                    found |= image.valid(pixel) && image.pixel(pixel) == content.map->colorOf(reading);
                }
                return found;
            };
            QVERIFY(isNear({1234.5, 7.5}, 0.9) && isNear({33.3, 20.5}, 3));
            QVERIFY(isNear({500, 30.5}, noReturn) && isNear({600, 40.5}, notSent));
            QVERIFY(!isNear({900, 7.5}, 0.9) && !isNear({500, 30.5}, notSent));
        }
    }

    void aGrowingMapEqualsAFreshOneAndBruteForce()
    {
        Bands bands(1);
        bands.frame.lowIsBright = true;
        SpaceTimeMap growing(bands.frame, bands.curves);
        Random random(3, "map");
        const Extent view{-7.03, 300};
        std::vector<double> values;
        for (int round = 0; round < 40; ++round) {
            for (std::uint64_t count = random.below(150); count > 0; --count)
                bands.append({values.emplace_back(random.uniform(1, 2))});
            const auto map = growing.picture(view, 25);
            std::vector<double> least(map->columns, HUGE_VAL);
            for (std::size_t i = 0; i < values.size(); ++i) {
                const double column =
                    (0.1 * double(i) - 1e-7 - map->time.low) / lengthOf(map->time) * map->columns;
                if (column < map->columns)
                    least[std::size_t(column)] = std::min(least[std::size_t(column)], values[i]);
            }
            for (int column = 0; column < map->columns; ++column) {
                const MapCell& cell = map->cell(0, column);
                QCOMPARE(cell.isFilled() ? cell.reading : HUGE_VAL, least[column]);
            }
        }
    }

    void aRowIsMappedInMetresAndFillsDuringTheRun()
    {
        open();
        ChartTile& chart = tile("lane_map");
        VERIFY_CONTAINS(painted(chart).message, "Run the scenario");
        bench_->workspace.run.runTo(std::chrono::seconds(5));
        bench_->settle();
        QCOMPARE(painted(chart).map->describe({4, 6}), "lane_4.range: 2");
        QCOMPARE(chart.shown().map->describe({10, 18}), "");
        bench_->run();
        const PlotContent& content = painted(chart);
        QCOMPARE(content.left.title, "Along (m)");
        QCOMPARE(content.right.title, "range (m)");
        COMPARE_NEAR(content.left.extent->high, 23, 1e-9);
        QCOMPARE(content.map->describe({10, 18}), "lane_10.range: 2");
        QCOMPARE(colorAt(chart, {10, 18}), content.map->colorOf(2));
        QCOMPARE(colorAt(chart, {10, 6}), content.map->colorOf(3));
        QVERIFY(qGray(content.map->colorOf(2)) > qGray(content.map->colorOf(3)) + 100);

        QTest::mouseClick(&chart, Qt::LeftButton, {}, pixelAt(chart, 7));
        COMPARE_NEAR(toSeconds(bench_->workspace.run.cursor()), 7, 0.1);
        const QPoint pointer = pixelAt(chart, 10);
        QWheelEvent wheel(pointer, chart.mapToGlobal(pointer), {}, {0, 1800}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&chart, &wheel);
        QVERIFY(lengthOf(*painted(tile("lane")).x.extent) < 1);
        QCOMPARE(colorAt(chart, {10.05, 18}), chart.shown().map->colorOf(2));
    }

    void otherChannelsAreNamedInNaturalOrder()
    {
        open();
        bench_->edit({{"sensors.lane.row.overrides.5.position", QJsonArray{8, 4, 3}},
                      {"sensors.lane.row.overrides.2.max_range_m", 1},
                      {"sensors.lane.row.overrides.3.errors.dropout_share", 1}});
        bench_->run();
        const PlotContent& content = painted(tile("lane_map"));
        QVERIFY(content.map->namesBands);
        QCOMPARE(content.map->describe({9, 1}), "lane_2.range: no return");
        QCOMPARE(content.map->describe({9, 2}), "lane_3.range: not sent");
        QCOMPARE(content.map->bands.at(9).name, "lane_10.range");
        QCOMPARE(content.lines.size(), 2U);
    }

    void anyChartTurnsIntoAMapAndBack()
    {
        open(R"(, {"id": "laser", "type": "lidar", "mount": "world", "position": [5, 2, 0.5]})");
        bench_->run();
        QMenu* menu = tile("laser").createMenu();
        child<QAction>(*menu, "showAsMap").trigger();
        bench_->settle();
        QCOMPARE(bench_->at("charts.laser.kind"), "map");
        QVERIFY(bench_->workspace.problems().empty() && !bench_->workspace.run.isStale());
        QCOMPARE(painted(tile("laser")).left.title, "Angle (°)");
        VERIFY_CONTAINS(tile("laser").shown().map->describe({3.5, -90}), ": 1.5");
        for (const QString suffix : {"csv", "png"}) {
            saveNextAs(bench_->scratch.path("out"));
            child<QAction>(*menu, "export_" + suffix).trigger();
        }
        VERIFY_CONTAINS(contentsOf(bench_->scratch.path("out.csv")).left(40), "laser.scan");
        QCOMPARE(QImage(bench_->scratch.path("out.png")).pixel(900, 200), noReturnColor);
        child<QAction>(*tile("laser").createMenu(), "showAsMap").trigger();
        bench_->settle();
        QVERIFY(bench_->at("charts.laser.kind").isUndefined() && !painted(tile("laser")).map);
    }

    void aLargeLayoutGetsFewChartsAndAShortList()
    {
        open(row("a") + row("b") + row("c") + row("lane_side"));
        QCOMPARE(tiles().size(), 2U);
        QCOMPARE(painted(tile("lane")).lines.size(), 3U);
        QCOMPARE(painted(tile("lane_map")).map->bands.size(), 12U);

        auto& list = child<QTreeView>(*panel_, "channelList");
        const QAbstractItemModel& model = *list.model();
        QVERIFY(model.rowCount() < 10);
        auto& filter = child<QLineEdit>(*panel_, "channelFilter");
        QTest::keyClicks(&filter, "B_17.");
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(model.index(0, 1).data(), "100 sensors");
        QCOMPARE(model.rowCount(model.index(0, 0)), 2);
        QCOMPARE(list.indexBelow(model.index(0, 0)).data(), "b_17.range");
        const QPoint heading = list.visualRect(model.index(0, 0)).center();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, heading);
        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, heading);
        QCOMPARE(bench_->at("charts.chart1.channels"), QJsonArray{"b_*.range"});
        QCOMPARE(bench_->at("charts.chart1.kind"), "map");
    }

    void theSelectionGetsAPassingChart()
    {
        open(row("a") + row("b") + row("c"));
        select({"sensors.lane"});
        QCOMPARE(tiles().size(), 2U);
        select({"sensors.b"});
        QCOMPARE(painted(*tiles().at(0)).map->bands.at(0).name, "b_1.range");
        select({"sensors.b.row.overrides.7"});
        QCOMPARE(painted(*tiles().at(0)).lines.at(0).name, "b_7.range");
        QTest::mouseClick(&child<QToolButton>(*tiles()[0], "removeChart"), Qt::LeftButton);
        bench_->settle();
        QCOMPARE(tiles().size(), 2U);
        QCOMPARE(bench_->undoSteps(), 0);

        select({"sensors.c"});
        child<QAction>(*tiles()[0]->createMenu(), "keepChart").trigger();
        select({});
        QCOMPARE(tiles().size(), 3U);
        QCOMPARE(bench_->at("charts").toArray().size(), 3);
    }
};

SIMWRIGHT_SUITE(MapChartTest)
#include "MapChartTest.moc"
