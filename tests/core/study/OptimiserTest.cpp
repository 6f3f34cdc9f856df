#include "tests/core/study/Searches.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::study;
using namespace simwright::testing;

namespace {

/// Searches x and y from -5 to 5.
Searched optimised(const QByteArray& keys, const QByteArray& moreAxes = {})
{
    return searchToEnd(studyOf(R"({"axes": [{"name": "x", "path": "world.x", "from": -5, "to": 5},
                                            {"name": "y", "path": "world.y", "from": -5, "to": 5})" +
                               moreAxes + "], " + keys + '}'));
}

QByteArray cmaes(int seed)
{
    return R"("method": {"type": "cmaes", "generations": 150, "seed": )" + QByteArray::number(seed) + "}, ";
}

} // namespace

class OptimiserTest : public QObject {
    Q_OBJECT

private slots:
    void cmaesFindsTheEndOfRosenbrocksValley()
    {
        for (int seed = 1; seed <= 3; ++seed) {
            const Searched searched = optimised(cmaes(seed) + R"("objectives": [{"metric": "valley"}])");
            COMPARE_NEAR(searched.bestValue("x"), 1, 1e-4);
            COMPARE_NEAR(searched.bestValue("y"), 1, 1e-4);
            QVERIFY(searched.best().isFeasible);
        }
    }

    void cmaesTakesWholeNumbersAndRunsNoVariantTwice()
    {
        const Searched searched =
            optimised(cmaes(1) + R"("set": {"world.n": 18}, "objectives": [{"metric": "bowl"}])",
                      R"(, {"name": "n", "path": "world.n", "from": 0, "to": 20})");
        COMPARE_NEAR(searched.bestValue("x"), 1, 1e-4);
        COMPARE_NEAR(searched.bestValue("y"), -2, 1e-4);
        QCOMPARE(searched.bestValue("n"), 7);
        QCOMPARE(searched.variants[0].variant.label(), "n=18, x=0, y=4");

        const Searched few = searchToEnd(studyOf(R"({"method": "cmaes", "fresh_seeds": 0,
            "axes": [{"path": "world.n", "from": 5, "to": 9}], "objectives": [{"metric": "bowl", "goal": "max"}]})"));
        QVERIFY(few.variants.size() <= 5);
        QCOMPARE(std::abs(few.bestValue("world.n") - 7), 2);
    }

    void cmaesReachesACornerAndNeverLeavesTheRanges()
    {
        const Searched searched = optimised(cmaes(1) + R"("objectives": [{"metric": "sum", "goal": "max"}])");
        COMPARE_NEAR(searched.best().found.mean("sum"), 10, 1e-4);
        for (const VariantResult& result : searched.variants)
            QVERIFY(std::abs(result.variant.parameters["x"].toDouble()) <= 5);
    }

    void cmaesKeepsAConstraintOrACheck()
    {
        // The point of the line x + y = 3 that is nearest to the origin.
        for (const char* bound : {R"("constraints": [{"metric": "sum", "min": 3}])",
                                  R"("set": {"checks": [{"metric": "sum", "min": 3}]})"}) {
            const Searched searched =
                optimised(cmaes(1) + R"("objectives": [{"metric": "from_origin"}], )" + bound);
            COMPARE_NEAR(searched.bestValue("x"), 1.5, 0.01);
            COMPARE_NEAR(searched.bestValue("y"), 1.5, 0.01);
            QVERIFY(searched.best().found.mean("sum") >= 3);
        }
    }

    void anImpossibleConstraintGivesTheNearestAndSaysSo()
    {
        const Searched searched =
            optimised(cmaes(1) +
                      R"("objectives": [{"metric": "bowl"}], "constraints": [{"metric": "sum", "min": 11}])");
        QVERIFY(!searched.best().isFeasible);
        COMPARE_NEAR(searched.best().found.mean("sum"), 10, 1e-3);
    }

    void freshSeedsExposeAWinnerThatFitsItsOwnSeeds()
    {
        // The least x that keeps the worse of two seeds above 0 is all but sure to fail one of 200 others.
        const Searched searched = searchToEnd(studyOf(R"({"method": "cmaes", "seeds": 2, "fresh_seeds": 200,
            "set": {"world.noise_sd": 1}, "axes": [{"path": "world.x", "from": -5, "to": 5}],
            "objectives": [{"metric": "sum"}],
            "constraints": [{"metric": "noisy", "min": 0, "over_seeds": "worst"}]})"));
        const Finalist& best = searched.best();
        COMPARE_NEAR(best.found.metrics.at("noisy").minimum(), 0.005, 0.005);
        QCOMPARE(best.fresh->runs, 200);
        QCOMPARE(best.fresh->variant.label(), best.found.variant.label());
        QVERIFY(best.fresh->metrics.at("noisy").minimum() < 0);
        QVERIFY(!best.isFeasible);
    }

    void aMetricThatNoRunGivesEndsTheSearchEarly()
    {
        const Searched searched = optimised(cmaes(1) + R"("objectives": [{"metric": "absent"}])");
        QVERIFY(!searched.conclusion.best);
        QVERIFY(searched.variants.size() < 50);
        VERIFY_CONTAINS(searched.conclusion.notes.join(' '), "no variant gave all the metrics");
    }

    void nsga2SpreadsAlongTheKnownFront_data()
    {
        QTest::addColumn<QByteArray>("constraints");
        QTest::addColumn<double>("end");
        QTest::newRow("free") << QByteArray("[]") << 2.0;
        QTest::newRow("constrained") << QByteArray(R"([{"metric": "from_origin", "max": 1}])") << 1.0;
    }

    void nsga2SpreadsAlongTheKnownFront()
    {
        QFETCH(QByteArray, constraints);
        QFETCH(double, end);
        // Between two points, the distances to them add up to the least: 2.
        const Searched searched = optimised(R"("method": {"type": "nsga2", "generations": 60},
            "objectives": [{"metric": "from_origin"}, {"metric": "from_two"}], "constraints": )" +
                                            constraints);
        QVERIFY(searched.conclusion.front.size() >= 20);
        double reached = 0;
        for (const Finalist& finalist : searched.conclusion.front) {
            const double way = std::sqrt(finalist.found.mean("from_origin"));
            COMPARE_NEAR(way + std::sqrt(finalist.found.mean("from_two")), 2, 0.1);
            QVERIFY(way >= reached && way < reached + 0.15);
            QVERIFY(finalist.fresh && finalist.isFeasible);
            reached = way;
        }
        COMPARE_NEAR(reached, end, 0.05);
    }
};

SIMWRIGHT_SUITE(OptimiserTest)
#include "OptimiserTest.moc"
