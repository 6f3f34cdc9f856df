#include "core/study/report/Figures.h"
#include "core/study/report/ResultsTable.h"
#include "tests/core/study_report/Ran.h"
#include "tests/support/Suite.h"

#include <QFile>

#include <set>

using namespace simwright;
using namespace simwright::study;
using namespace simwright::testing;

namespace {

const QByteArray grid = R"("seeds": 3, "metrics": ["sum"], "axes": [
    {"name": "x", "path": "world.x", "values": [10, 2, 1]}, {"name": "y", "path": "world.y", "values": [100, 200]}])";

QStringList columnOf(const ResultsTable& table, std::size_t column)
{
    QStringList texts;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        texts.append(table.cell(row, column).shown());
    return texts;
}

} // namespace

class PlotDataTest : public QObject {
    Q_OBJECT

private slots:
    void aHeatMapHoldsTheMeanOfEachCell()
    {
        const Ran ran(grid);
        const HeatMap map = heatMapOf(*ran.results, "x", "y", "sum");
        QCOMPARE(map.columns, QStringList({"1", "2", "10"}));
        QCOMPARE(map.rows, QStringList({"100", "200"}));
        std::vector<double> means;
        for (const HeatMap::Cell& cell : map.cells)
            means.push_back(cell.spread.mean());
        QCOMPARE(means, std::vector<double>({101, 102, 110, 201, 202, 210}));

        // What is not on an axis is averaged.
        const HeatMap bySeed = heatMapOf(*ran.results, "x", factors::seed, "sum");
        QCOMPARE(bySeed.cells[0].spread.mean(), 151.0);
        QCOMPARE(bySeed.cells[0].spread.count(), 2);

        const Figure figure = figureOf(map, {.size = {600, 400}});
        QCOMPARE(ran.results->value(figure.targetAt({450, 80})->run, "sum"), 210.0);
        QCOMPARE(ran.results->value(figure.targetAt({120, 300})->run, "sum"), 101.0);
        QVERIFY(!figure.targetAt({2, 2}));
    }

    void boxesHaveTukeysQuartilesAndWhiskers()
    {
        const Ran ran(
            R"("set": {"world.y": 0}, "axes": [{"path": "world.x", "values": [5, 1, 3, 2, 100, 4]}])");
        const BoxPlot plot = boxPlotOf(*ran.results, factors::seed, "sum");
        QCOMPARE(plot.boxes.size(), 1U);
        const BoxPlot::Box& box = plot.boxes[0];
        QCOMPARE(
            std::vector({box.lowWhisker, box.lowerQuartile, box.median, box.upperQuartile, box.highWhisker}),
            std::vector<double>({1, 2.25, 3.5, 4.75, 5}));
        QCOMPARE(ran.results->runs[box.samples.back().run].number, 5);
    }

    void manyNumbersAreGatheredAndManyTextsAreCounted()
    {
        const Ran ran(R"("axes": [{"name": "x", "path": "world.x", "from": 0, "to": 100, "step": 1}])");
        const BoxPlot ranges = boxPlotOf(*ran.results, "x", "sum");
        QCOMPARE(ranges.boxes.size(), 10U);
        QCOMPARE(ranges.boxes[2].label, "20 to 30");
        QCOMPARE(ranges.boxes[2].median, 24.5 + 4);
        QCOMPARE(ranges.boxes[9].samples.size(), 11U);
        const BoxPlot variants = boxPlotOf(*ran.results, factors::variant, "sum");
        QVERIFY(variants.leftOut > 0);
        QCOMPARE(variants.boxes.size() + variants.leftOut, 101U);
    }

    void theFrontIsWhatNothingBeats()
    {
        const Ran ran(R"("method": {"type": "random", "samples": 300}, "fresh_seeds": 1,
            "axes": [{"path": "world.x", "from": -1, "to": 3}, {"path": "world.y", "from": -2, "to": 2}],
            "objectives": [{"metric": "from_origin"}, {"metric": "from_two"}],
            "constraints": [{"metric": "sum", "min": 1}])");
        const StudyResults& results = *ran.results;
        const auto [x, y] = usualCriteria(results).value();
        const ParetoPlot plot = paretoPlotOf(results, criteriaOf(results)[x], criteriaOf(results)[y]);
        std::set<std::size_t> drawn;
        for (const std::size_t point : plot.front)
            drawn.insert(plot.points[point].variant);

        const auto beats = [&](std::size_t a, std::size_t b) {
            return results.value(a, "sum") >= 1 &&
                   results.value(a, "from_origin") < results.value(b, "from_origin") &&
                   results.value(a, "from_two") < results.value(b, "from_two");
        };
        std::set<std::size_t> unbeaten;
        for (std::size_t run = 0; run < 300; ++run) {
            bool isBeaten = results.value(run, "sum") < 1;
            for (std::size_t other = 0; other < 300; ++other)
                isBeaten = isBeaten || beats(other, run);
            if (!isBeaten)
                unbeaten.insert(run);
        }
        QVERIFY(unbeaten.size() > 5);
        QCOMPARE(drawn, unbeaten);
        QCOMPARE(results.front.size(), unbeaten.size());
        QCOMPARE(results.variants[results.front[0].fresh.value()].stage, Stage::Fresh);
    }

    void tablesSortByValueWithEmptyCellsLast()
    {
        const Ran ran(R"("metrics": ["sum"], "axes": [{"name": "x", "path": "world.x", "values": [10, 9, -1]},
            {"name": "trouble", "path": "world.trouble", "values": ["throw", "none"]}])");
        ResultsTable table(*ran.results, ResultsTable::Rows::Runs, ResultsTable::Metrics::Shown);
        constexpr std::size_t sum = 5;
        QCOMPARE(table.columns()[sum].title, "sum");
        table.sort(sum, Qt::AscendingOrder);
        QCOMPARE(columnOf(table, sum), QStringList({"3", "13", "14", "", "", ""}));
        table.sort(sum, Qt::DescendingOrder);
        QCOMPARE(columnOf(table, 0), QStringList({"2", "4", "6", "1", "3", "5"}));
        QCOMPARE(table.rowOf(table.runAt(4)).value(), 4U);
        const ResultsTable failures(*ran.results, ResultsTable::Rows::Failures, ResultsTable::Metrics::Shown);
        QCOMPARE(columnOf(failures, 0), QStringList({"1", "3", "5"}));
        VERIFY_CONTAINS(columnOf(failures, 5)[0], "thrown on request");
    }

    void aVariantHasMeanDeviationAndInterval()
    {
        const Ran ran(R"("seeds": 2, "metrics": ["luck"])");
        const double a = ran.results->value(0, "luck");
        const double b = ran.results->value(1, "luck");
        const ResultsTable table(*ran.results, ResultsTable::Rows::Variants, ResultsTable::Metrics::Shown);
        QVERIFY(a != b);
        COMPARE_NEAR(table.cell(0, 2).number, (a + b) / 2, 1e-12);
        COMPARE_NEAR(table.cell(0, 3).number, std::abs(a - b) / std::sqrt(2), 1e-12);
        // With one degree of freedom, Student's t is Cauchy's distribution.
        COMPARE_NEAR(table.cell(0, 4).number, std::tan(M_PI * 0.475) * std::abs(a - b) / 2, 1e-9);
    }

    void aGrowingJournalIsReadInAnyOrder()
    {
        Ran ran(grid);
        const QByteArray whole = contentsOf(ran.folder + "/runs.jsonl");
        QByteArrayList lines = whole.trimmed().split('\n');
        std::ranges::reverse(lines);
        const QByteArray backwards = lines.join('\n') + '\n';
        QFile::remove(ran.folder + "/summary.json");
        QFile journal(ran.folder + "/runs.jsonl");
        QVERIFY(journal.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        const qsizetype torn = lines.mid(0, 4).join('\n').size() + 20;
        journal.write(backwards.left(torn));
        ResultsReader reader(ran.folder, ran.resources);
        const auto early = reader.read();
        journal.write(backwards.mid(torn));
        const auto late = reader.read();
        QCOMPARE(early->runs.size(), 4U);
        QVERIFY(!late->isComplete);
        QCOMPARE(late->values, ran.results->values);
        QCOMPARE(late->variants.size(), 6U);
    }
};

SIMWRIGHT_SUITE(PlotDataTest)
#include "PlotDataTest.moc"
