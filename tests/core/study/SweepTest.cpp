#include "core/scenario/Json.h"
#include "core/scenario/Path.h"
#include "tests/core/study/Searches.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

#include <set>

using namespace simwright;
using namespace simwright::study;
using namespace simwright::testing;

namespace {

/// What each variant's scenario has at `path`.
QJsonArray valuesAt(const Study& study, const QString& path)
{
    const std::unique_ptr<Search> search = checkStudy(study, studyResources());
    const Batch batch = search->propose().value();
    QJsonArray values;
    for (std::size_t i = 0; i < batch.size; ++i) {
        const Scenario scenario = study.scenarios.build(batch.variantAt(i), studyResources().registry());
        const QJsonValue value = valueAt(scenario.json, path);
        values.append(value.isUndefined() ? QJsonValue() : value);
    }
    return values;
}

QString textAt(const Study& study, const QString& path)
{
    return compactJson(valuesAt(study, path)).remove(' ');
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void axesGiveTheirValues_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* path, const char* axis, const char* expected) {
            QTest::newRow(name) << path << axis << expected;
        };
        row("list", "world.x", R"("values": [3, 1, 2])", "[3,1,2]");
        row("step", "world.x", R"("from": 0, "to": 0.3, "step": 0.1)", "[0,0.1,0.2,0.3]");
        row("step through zero", "world.x", R"("from": -0.3, "to": 0.35, "step": 0.3)", "[-0.3,0,0.3]");
        row("count", "world.x", R"("from": 1, "to": 2, "count": 3)", "[1,1.5,2]");
        row("open", "world.x", R"("from": 0, "to": 8)", "[0,2,4,6,8]");
        row("log", "world.x", R"("from": 0.1, "to": 100, "count": 4, "scale": "log")", "[0.1,1,10,100]");
        row("whole", "world.n", R"("from": 2, "to": 4)", "[2,3,4]");
        row("whole, too many", "world.n", R"("from": 2, "to": 4, "count": 9)", "[2,3,4]");
        row("percent of a default", "world.y", R"("values": [50, 125], "percent": true)", "[2,5]");
        row("percent range", "world.y", R"("from": 75, "to": 125, "step": 25, "percent": true)", "[3,4,5]");
        row("percent of a whole", "world.n", R"("values": [60, 200], "percent": true)", "[4,14]");
        row("choice", "world.trouble", R"("values": ["fail", "none"])", R"(["fail","none"])");
    }

    void axesGiveTheirValues()
    {
        QFETCH(QString, path);
        QFETCH(QString, axis);
        QFETCH(QString, expected);
        QCOMPARE(textAt(studyOf(QString(R"({"axes": [{"path": "%1", %2}]})").arg(path, axis).toUtf8()), path),
                 expected);
    }

    void aGridHasEveryCombinationAndPercentagesFollowTheFixedSettings()
    {
        const Study study = studyOf(R"({"set": {"world.y": 10}, "axes": [
            {"path": "world.x", "also": ["world.noise_sd"], "values": [1, 2]},
            {"path": "world.y", "values": [50, 100, 150], "percent": true}]})");
        QCOMPARE(textAt(study, "world.x"), "[1,1,1,2,2,2]");
        QCOMPARE(textAt(study, "world.noise_sd"), "[1,1,1,2,2,2]");
        QCOMPARE(textAt(study, "world.y"), "[5,10,15,5,10,15]");
    }

    void variesTypesBeforeTheirPropertiesAndReachesItemsByPattern()
    {
        const Study study = studyOf(R"({
            "scenario": {"world": {"type": "formula"}, "sensors": [
                {"id": "s1", "type": "lidar", "mount": "default", "resolution_deg": 2},
                {"id": "s2", "type": "lidar", "mount": "default"}, {"id": "t", "type": "lidar", "mount": "default"}]},
            "axes": [{"path": "sensors.s*.max_range_m", "values": [3]},
                     {"path": "sensors.s1.type", "values": ["lidar", "ultrasonic"]}]})");
        QCOMPARE(textAt(study, "sensors.s1.type"), R"(["lidar","ultrasonic"])");
        QCOMPARE(textAt(study, "sensors.s1.resolution_deg"), "[2,null]");
        QCOMPARE(textAt(study, "sensors.s1.max_range_m"), "[3,3]");
        QCOMPARE(textAt(study, "sensors.s2.max_range_m"), "[3,3]");
        QCOMPARE(textAt(study, "sensors.t.max_range_m"), "[null,null]");
    }

    void variesWholeFilesAndCases()
    {
        const Scratch folder;
        folder.write("sub/list.txt", folder.write("five.txt", "5").toUtf8());
        folder.write("a.sim.json", R"({"world": {"type": "formula", "x": 1}})");
        folder.write("sub/b.sim.json", R"({"world": {"type": "formula", "x": 2, "shift_list": "list.txt"}})");
        const Searched searched = searchToEnd(studyOf(R"({"scenario": "", "axes": [
            {"path": "scenario", "values": ["a.sim.json", "sub/b.sim.json"]},
            {"cases": [{"name": "low", "set": {"world.y": 10}},
                       {"name": "shifted", "set": {"world.y": 20, "world.shift_list": "sub/list.txt"}}]}]})",
                                                      folder.path()));
        QList<double> sums;
        for (const VariantResult& variant : searched.variants)
            sums.append(variant.mean("sum"));
        QCOMPARE(sums, (QList<double>{11, 26, 17, 27}));
        QCOMPARE(searched.variants[3].variant.label(), "case=shifted, scenario=sub/b.sim.json");
    }

    void aLatinHypercubeHasOneSampleInEachStrip()
    {
        const Study study = studyOf(R"({"method": {"type": "latin_hypercube", "samples": 40}, "axes": [
            {"path": "world.x", "from": 0, "to": 40}, {"path": "world.y", "from": 0, "to": 40}]})");
        for (const char* path : {"world.x", "world.y"}) {
            std::set<int> strips;
            for (const QJsonValue value : valuesAt(study, path))
                strips.insert(static_cast<int>(value.toDouble()));
            QCOMPARE(strips.size(), 40U);
        }
        int together = 0;
        const QJsonArray xs = valuesAt(study, "world.x");
        const QJsonArray ys = valuesAt(study, "world.y");
        for (qsizetype i = 0; i < xs.size(); ++i)
            together += std::floor(xs[i].toDouble()) == std::floor(ys[i].toDouble()) ? 1 : 0;
        QVERIFY(together < 6);
    }

    void randomSamplesAreUniformAndRepeat()
    {
        const auto draw = [](int seed) {
            return valuesAt(studyOf(R"({"axes": [{"path": "world.x", "from": 2, "to": 8}],
                "method": {"type": "random", "samples": 2000, "seed": )" +
                                    QByteArray::number(seed) + "}}"),
                            "world.x");
        };
        Spread spread;
        for (const QJsonValue value : draw(1))
            spread.add(value.toDouble());
        COMPARE_NEAR(spread.mean(), 5, 0.15);
        COMPARE_NEAR(spread.deviation(), 6 / std::sqrt(12), 0.07);
        QVERIFY(spread.minimum() >= 2 && spread.maximum() <= 8);
        QCOMPARE(draw(1), draw(1));
        QVERIFY(draw(1) != draw(2));
    }

    void variantsShareTheirSeedsAndFreshOnesAreNew()
    {
        const Searched searched = searchToEnd(studyOf(R"({"seeds": 4, "fresh_seeds": 3,
            "axes": [{"path": "world.x", "values": [2, 1, 3]}], "objectives": [{"metric": "sum"}]})"));
        QCOMPARE(searched.variants.size(), 4U);
        QVERIFY(searched.variants[0].metrics.at("luck").deviation() > 0);
        QCOMPARE(searched.variants[1].mean("luck"), searched.variants[0].mean("luck"));
        QCOMPARE(searched.bestValue("world.x"), 1);
        QCOMPARE(searched.best().fresh->runs, 3);
        QCOMPARE(studyOf(R"({"seeds": [9, 2]})").freshSeeds(2), (std::vector<qint64>{10, 11}));
        QCOMPARE(studyOf(R"({"seeds": 2, "scenario": {"seed": 40, "world": {"type": "formula"}}})").seeds,
                 (std::vector<qint64>{40, 41}));
    }

    void spreadsMatchStudentsTable()
    {
        // The 97.5% points of Student's t for 1, 4, 9 and 30 degrees of freedom. The numbers 1 to n have a
        // variance of n (n + 1) / 12, which an offset must not spoil.
        for (const auto& [n, t] : {std::pair{2, 12.7062}, {5, 2.7764}, {10, 2.2622}, {31, 2.0423}}) {
            Spread spread;
            for (int i = 1; i <= n; ++i)
                spread.add(1e9 + i);
            const double deviation = std::sqrt(n * (n + 1) / 12.0);
            COMPARE_NEAR(spread.mean(), 1e9 + (n + 1) / 2.0, 1e-6);
            COMPARE_NEAR(spread.deviation(), deviation, 1e-6);
            COMPARE_NEAR(spread.margin() * std::sqrt(n) / deviation, t, 1e-4);
        }
        Spread one;
        one.add(3);
        QVERIFY(std::isnan(one.deviation()) && std::isnan(one.margin()));
    }

    void intervalsHoldTheTrueMeanNineteenTimesInTwenty()
    {
        Random random(1, "intervals");
        int hits = 0;
        for (int trial = 0; trial < 20'000; ++trial) {
            Spread spread;
            for (int i = 0; i < 4; ++i)
                spread.add(random.normal(7, 3));
            hits += std::abs(spread.mean() - 7) <= spread.margin() ? 1 : 0;
        }
        COMPARE_NEAR(hits / 20'000.0, 0.95, 0.005);
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("json");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* json, const char* message) {
            QTest::newRow(json) << json << message;
        };
        row(R"("axis": [])", "axis: there is no such setting; did you mean 'axes'");
        row(R"("axes": [{"path": "world.noise", "values": [1]}])", "did you mean 'world.noise_sd'");
        row(R"("axes": [{"path": "world.x", "values": [1, 2e6]}])", "not 2e+06 (with world.x=2000000)");
        row(R"("axes": [{"path": "world.x", "from": 0, "to": 2e6}])", "world.x: must be at most");
        row(R"("axes": [{"path": "world.x"}])", "axes.0: an axis has one of");
        row(R"("axes": [{"path": "world.x", "from": 2, "to": 1}])", "axes.0.to: a range must end above");
        row(R"("axes": [{"path": "world.n", "from": 0.5, "to": 3}])", "world.n is a whole number");
        row(R"("axes": [{"path": "world.trouble", "values": [50], "percent": true}])", "no percentage");
        row(R"("axes": [{"path": "world.x", "values": [1]}, {"path": "world.x", "values": [2]}])",
            "axes.1.name: results already have a column");
        row(R"("axes": [{"path": "sensors.s*.rate_hz", "values": [1]}])", "no list item matches");
        row(R"("axes": [{"path": "world.x", "from": 0, "to": 1, "step": 1e-8}], "seeds": 9)",
            "at most a hundred");
        row(R"("set": {"world.shift_list": "absent.txt"})", "absent.txt: there is no such file");
        row(R"("seeds": 0)", "seeds: expected how many");
        row(R"("seeds": [1, 1])", "seeds: a seed is given twice");
        row(R"("method": "cmas")", "did you mean 'cmaes'");
        row(R"("method": {"type": "random", "sample": 3})", "method.sample: there is no such setting");
        row(R"("method": "cmaes", "axes": [{"path": "world.x", "from": 0, "to": 1}])", "needs one objective");
        row(R"("constraints": [{"metric": "sum"}])", "constraints.0: give a min, a max or both");
        row(R"("slurm": {"options": ["--wrap=true"]})", "slurm.options.0: a study file may not give --wrap");
        row(R"("slurm": {"options": ["-p", "short"]})", "slurm.options.0: write an option as one text");
    }

    void namesWhatIsWrong()
    {
        QFETCH(QString, json);
        QFETCH(QString, message);
        const QString error =
            inputErrorOf([&] { checkStudy(studyOf('{' + json.toUtf8() + '}'), studyResources()); });
        VERIFY_CONTAINS(error, "a.study.json: ");
        VERIFY_CONTAINS(error, message);
    }

    void aDamagedStudyIsAcceptedOrRefusedCleanly()
    {
        const QJsonObject sound = parseObject(R"({"scenario": {"world": {"type": "formula"}}, "seeds": [1, 2],
            "method": {"type": "cmaes", "population": 8}, "set": {"world.n": 3}, "metrics": ["s*"],
            "axes": [{"path": "world.x", "from": 1, "to": 2, "also": ["world.y"]},
                     {"cases": [{"name": "a", "set": {"world.noise_sd": 1}}]}],
            "objectives": [{"metric": "sum"}], "constraints": [{"metric": "bowl", "max": 3}]})");
        const QStringList places =
            QString(
                "scenario scenario.world scenario.seed seeds seeds.0 method method.type method.population "
                "set metrics axes axes.0 axes.0.path axes.0.from axes.0.to axes.0.also axes.0.count "
                "axes.0.step axes.0.percent axes.0.scale axes.1.cases axes.1.cases.0.set objectives "
                "constraints.0.max fresh_seeds")
                .split(' ');
        const QJsonArray values =
            parseObject(R"({"all": [null, true, 0, -1, 1, 0.5, 1e300, -1e300, "", ".", "*",
            "log", "grid", "world", "world.", "world.n", "sensors.*", [], [[]], [""], {}, {"": 1}, {"world": 1}]})")
                ["all"]
                    .toArray();
        Random random(1, "damage");
        int accepted = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            QJsonObject json = sound;
            const QString error = inputErrorOf([&] {
                for (int change = 0; change <= trial % 2; ++change)
                    json = patched(json, {{places[static_cast<qsizetype>(random.below(places.size()))],
                                           values[static_cast<qsizetype>(random.below(values.size()))]}});
                const Study study = openStudy({json, "a.study.json", "/absent"}, studyResources());
                checkStudy(study, studyResources())->propose().value().variantAt(0);
            });
            accepted += error.isEmpty() ? 1 : 0;
        }
        QVERIFY(accepted > 100 && accepted < 1500);
    }
};

SIMWRIGHT_SUITE(SweepTest)
#include "SweepTest.moc"
