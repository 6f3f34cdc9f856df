#include "app/workbench/charts/CurveLines.h"
#include "core/analysis/Track.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;
using analysis::SignalBuilder;
using std::chrono::milliseconds;

namespace {

/// A sample every millisecond.
Curve curveOf(const std::vector<double>& readings, Time start = {}, Conversion conversion = {})
{
    SignalBuilder builder({"x"});
    for (std::size_t i = 0; i < readings.size(); ++i)
        builder.append(start + milliseconds(i), readings[i]);
    return CurveMaker().make({}, {"x", builder.signal(), -start, conversion}, 0);
}

} // namespace

class CurveTest : public QObject {
    Q_OBJECT

private slots:
    void pyramidAgreesWithBruteForceAsItGrows()
    {
        Random random(3, "pyramid");
        SignalBuilder builder({.name = "pair", .width = 2});
        Pyramid pyramid(builder.signal(), 1);
        std::vector<double> all;
        for (int round = 0; round < 60; ++round) {
            for (auto more = random.below(4000) + 1; more > 0; --more) {
                all.push_back(random.chance(5e-4) ? (random.chance(0.5) ? noReturn : notSent)
                                                  : random.normal());
                builder.append(milliseconds(all.size()), std::array{1e9, all.back()});
            }
            for (int query = 0; query < 40; ++query) {
                const std::size_t first = random.below(all.size());
                const std::size_t last =
                    std::min(all.size(), first + random.below(std::size_t{2} << random.below(18)));
                Envelope expected;
                for (std::size_t i = first; i < last; ++i) {
                    expected.hasNoReturn |= std::isinf(all[i]);
                    expected.hasNotSent |= std::isnan(all[i]);
                    if (std::isfinite(all[i])) {
                        expected.minimum = std::min(expected.minimum, all[i]);
                        expected.maximum = std::max(expected.maximum, all[i]);
                    }
                }
                QVERIFY(pyramid.over(first, last) == expected);
            }
        }
        pyramid.over(0, all.size());
        QVERIFY(pyramid.bytes() < all.size());
    }

    void aLongSeriesKeepsItsSpikesInTwoPointsAColumn()
    {
        std::vector<double> readings(200'000, 100);
        readings[123'457] = 900;
        readings[50'001] = -300;
        const Time unixTime = std::chrono::seconds(1'700'000'000);
        const PlotLine line = timeLine(curveOf(readings, unixTime, {0.01}), {0, 200}, 400);
        QVERIFY(line.points.size() < 820);
        const auto [lowest, highest] = std::ranges::minmax(line.points, {}, &QPointF::y);
        COMPARE_NEAR(highest.y(), 9, 1e-12);
        COMPARE_NEAR(highest.x(), 123.457, 0.5);
        COMPARE_NEAR(lowest.y(), -3, 1e-12);
        QVERIFY(std::ranges::is_sorted(line.points, {}, &QPointF::x));
    }

    void anXyLineBreaksWhereItsXStartsAgain()
    {
        const auto gapsAgainst = [](int period) {
            std::vector<double> xs;
            for (int i = 0; i < 300; ++i)
                xs.push_back(i % period);
            Curve curve = curveOf(std::vector<double>(xs.size(), 1));
            curve.against = curveOf(xs).source;
            return std::ranges::count_if(xyLine(curve, {0, 1}).points, isNotSent, &QPointF::y);
        };
        QCOMPARE(gapsAgainst(100), 2);
        QCOMPARE(gapsAgainst(2), 0);
    }

    void noReturnAndNotSentStayApart_data()
    {
        QTest::addColumn<int>("columns");
        QTest::newRow("a sample a column") << 1000;
        QTest::newRow("many a column") << 50;
    }

    void noReturnAndNotSentStayApart()
    {
        QFETCH(int, columns);
        std::vector<double> readings(1000, 1);
        std::fill_n(readings.begin() + 200, 100, notSent);
        std::fill_n(readings.begin() + 600, 100, noReturn);
        const PlotLine line = timeLine(curveOf(readings), {0, 1}, columns);
        QCOMPARE(std::ranges::count_if(line.points, isNotSent, &QPointF::y), 2);
        COMPARE_NEAR(line.noReturns.front(), 0.6, 0.02);
        COMPARE_NEAR(line.noReturns.back(), 0.7, 0.02);
    }

    void aViewBetweenTwoSamplesShowsTheLineThatJoinsThem()
    {
        const PlotLine line = timeLine(curveOf({0, 1000}), {0.0004, 0.0005}, 100);
        QCOMPARE(line.points.size(), 2U);
        for (const QPointF& point : line.points)
            COMPARE_NEAR(point.y(), point.x() * 1e6, 1e-6);
    }

    void aScanIsRangeAgainstDegreesAtTheCursor()
    {
        SignalBuilder scan({.name = "scan", .meaning = Meaning::Scan, .width = 3, .scan = {-pi / 2, pi / 2}});
        scan.append(milliseconds(0), std::array{9.0, 9.0, 9.0});
        scan.append(milliseconds(100), std::array{1.0, noReturn, 3.0});
        scan.append(milliseconds(200), std::array{9.0, 9.0, 9.0});
        const PlotLine line = profileLine(CurveMaker().make({}, {"scan", scan.signal()}, 0), 0.15);
        QVERIFY((line.points == std::vector<QPointF>{{-90, 1}, {90, 3}}));
        QCOMPARE(line.noReturns, std::vector<double>{0});
    }
};

SIMWRIGHT_SUITE(CurveTest)
#include "CurveTest.moc"
