#include "core/analysis/Hausdorff.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;

namespace {

double farthest(const std::vector<Vec3>& from, const std::vector<Vec3>& to)
{
    double largest = 0;
    for (const Vec3& a : from) {
        double nearest = HUGE_VAL;
        for (const Vec3& b : to)
            nearest = std::min(nearest, (a - b).length());
        largest = std::max(largest, nearest);
    }
    return largest;
}

enum Form { Cloud, Walk, NoisyCircle, Lattice, FormCount };

std::vector<Vec3> pointsOf(Form form, Random& random)
{
    std::vector<Vec3> points(1 + random.below(random.chance(0.3) ? 40 : 2000));
    Vec3 walker;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 noise{random.normal(), random.normal(), random.normal()};
        const double angle = 2 * pi * static_cast<double>(i) / static_cast<double>(points.size());
        walker = walker + noise * 0.05;
        const Vec3 choices[] = {noise, walker, Vec3{std::cos(angle), std::sin(angle)} + noise * 0.003,
                                Vec3{std::round(noise.x), std::round(noise.y)}};
        points[i] = choices[form];
    }
    return points;
}

} // namespace

class HausdorffTest : public QObject {
    Q_OBJECT

private slots:
    void equalsBruteForce()
    {
        Random random(1, "points");
        for (int trial = 0; trial < 8 * FormCount * FormCount; ++trial) {
            const auto a = pointsOf(static_cast<Form>(trial % FormCount), random);
            const auto b = pointsOf(static_cast<Form>(trial / FormCount % FormCount), random);
            COMPARE_NEAR(hausdorffDistance(a, b), std::max(farthest(a, b), farthest(b, a)), 0);
        }
    }

    void findsOneStrayPointInCurvesAndClouds()
    {
        Random random(2, "stray");
        for (int trial = 0; trial < 40; ++trial) {
            const auto a = pointsOf(trial % 2 == 0 ? Walk : Cloud, random);
            std::vector<Vec3> b(a.rbegin(), a.rend());
            QCOMPARE(hausdorffDistance(a, b), 0.0);
            b[random.below(b.size())].z += 1e-6;
            COMPARE_NEAR(hausdorffDistance(a, b), 1e-6, 1e-12);
        }
    }

    void isNanWithoutFinitePoints()
    {
        const std::vector<Vec3> one(1);
        QVERIFY(std::isnan(hausdorffDistance(one, {})));
        QVERIFY(std::isnan(hausdorffDistance(std::vector<Vec3>{{}, {HUGE_VAL}}, one)));
    }
};

SIMWRIGHT_SUITE(HausdorffTest)
#include "HausdorffTest.moc"
