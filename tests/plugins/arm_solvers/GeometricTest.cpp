#include "Trial.h"

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

namespace {

const QString geometric = "geometric_solver";
const QStringList rules{"min", "rigid", "lazy", "best3", "smooth"};

/// The least distance from a target that free links, end to end from `root`, can come.
double bestResidual(const std::vector<Vec3>& points, const Vec3& target)
{
    double total = 0;
    double longest = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        total += (points[i] - points[i - 1]).length();
        longest = std::max(longest, (points[i] - points[i - 1]).length());
    }
    const double range = (target - points.front()).length();
    return std::max({0.0, range - total, 2 * longest - total - range});
}

/// Often straight or folded, with lengths far apart and some of none.
std::vector<Vec3> awkwardPoints(bool isPlanar, Random& random)
{
    const bool isInLine = random.chance(0.4);
    const bool isUneven = random.chance(0.3);
    const Vec3 line = random.chance(0.3) ? Vec3{isPlanar ? 1.0 : 0, 0, isPlanar ? 0 : 1.0}
                                         : randomDirection(isPlanar, random);
    std::vector<Vec3> points{randomDirection(isPlanar, random)};
    for (std::uint64_t links = 1 + random.below(random.chance(0.2) ? 50 : 5); links > 0; --links) {
        const double length = random.chance(0.1) ? 0 : std::pow(10, random.uniform(isUneven ? -3.5 : 0, 0.5));
        const Vec3 direction =
            isInLine ? (random.chance(0.8) ? line : -line) : randomDirection(isPlanar, random);
        points.push_back(points.back() + direction * length);
    }
    return points;
}

Vec3 awkwardTarget(const std::vector<Vec3>& points, bool isPlanar, Random& random)
{
    if (random.chance(0.2))
        return points[random.below(points.size())];
    const Vec3 direction = random.chance(0.5) ? (points.back() - points.front()).normalized()
                                              : randomDirection(isPlanar, random);
    const Vec3 far{1e4, 0, 0};
    const double reach = far.x - bestResidual(points, points.front() + far);
    if (random.chance(0.2))
        return points.front() +
               direction * (random.chance(0.5) ? reach : bestResidual(points, points.front()));
    return points.front() + direction * (reach * random.uniform(-1.4, 1.4));
}

} // namespace

class GeometricTest : public QObject {
    Q_OBJECT

private slots:
    void planarWorkedExamples()
    {
        struct Example {
            std::vector<Vec3> start;
            Vec3 target;
            std::vector<Vec3> end;
            std::vector<double> turns;
            double residual = 0;
        };
        const std::vector<Example> examples{
            {{{0, 0}, {3, 0}, {5, 0}, {7, 0}}, {0, 5}, {{2.4, 1.8}, {1.2, 3.4}, {0, 5}}, {36.869898, 90, 0}},
            {{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
             {2.5, 0},
             {{1, 0}, {1.75, 0.661437828}, {2.5, 0}},
             {0, -48.590378, -172.819244}},
            {{{0, 0}, {1, 0}, {2, 0}, {3, 0}}, {2, 0}, {{1, 0}, {1.5, 0.866025404}, {2, 0}}, {0, 60, -120}},
            {{{0, 0}, {5, 0}, {6, 0}, {7, 0}}, {0, 1}, {{0, 5}, {0, 4}, {0, 3}}, {}, 2}};
        for (const Example& example : examples) {
            for (const bool hasHinges : {true, false}) {
                Trial trial(figureThrough(example.start, hasHinges), geometric);
                COMPARE_NEAR(trial.reach(example.target).positionError, example.residual, 1e-9);
                for (std::size_t i = 0; i < example.end.size(); ++i)
                    COMPARE_NEAR((trial.place(i + 2) - example.end[i]).length(), 0, 1e-6);
                for (std::size_t i = 0; hasHinges && i < example.turns.size(); ++i)
                    COMPARE_NEAR(degrees(trial.answer.values[i].amount), example.turns[i], 1e-4);
            }
        }
    }

    void reRootedWorkedExample()
    {
        const Figure figure = figureThrough({{0, 0}, {4, 0}, {7, 0}, {9, 0}, {11, 0}}, false);
        const Vec3 target{7, 3, 4};
        Trial back(figure, geometric, {}, Aim::Position, linkBehind(figure, 3, 1), 1);
        const Verdict reached = back.reach(target);
        COMPARE_NEAR((back.place(1) - target).length(), 0, 1e-9);
        COMPARE_NEAR((back.place(2) - Vec3{4.6, 1.08, 1.44}).length(), 0, 1e-6);
        COMPARE_NEAR((back.place(4) - Vec3{9, 0, 0}).length() + (back.place(5) - Vec3{11, 0, 0}).length(), 0,
                     1e-12);
        COMPARE_NEAR(degrees(reached.rotation), 36.869898 + 90, 1e-4);

        Trial forth(figure, geometric, {}, Aim::Position, linkBehind(figure, 3, 5), 5);
        const Verdict missed = forth.reach(target);
        COMPARE_NEAR(missed.positionError, 1, 1e-9);
        COMPARE_NEAR((forth.place(4) - Vec3{7, 1.2, 1.6}).length(), 0, 1e-6);
        COMPARE_NEAR((forth.place(5) - Vec3{7, 2.4, 3.2}).length(), 0, 1e-6);
        QVERIFY(isBetter(reached, missed));
    }

    void itIsExactWherePlainIterationStalls()
    {
        const Figure figure = figureThrough({{0, 0}, {1, 0}, {2, 0}, {3, 0}}, true);
        COMPARE_NEAR(Trial(figure, geometric).reach({2.5, 0}).positionError, 0, 1e-9);
        for (const char* type : {"fabrik_solver", "ccd_solver", "dls_solver"}) {
            COMPARE_NEAR(Trial(figure, type, {{"escape_stalls", false}}).reach({2.5, 0}).positionError, 0.5,
                         1e-9);
            QVERIFY2(Trial(figure, type).reach({2.5, 0}).isSolved, type);
        }
    }

    void anyChainEndsAsNearAsCanBe()
    {
        Random random(1, "chains");
        int unreachable = 0;
        for (int round = 0; round < 30000; ++round) {
            const bool isPlanar = random.chance(0.5);
            const std::vector<Vec3> points = awkwardPoints(isPlanar, random);
            const Vec3 target = awkwardTarget(points, isPlanar, random);
            Trial trial(figureThrough(points, isPlanar), geometric, {{"rule", rules[round % rules.size()]}});
            const double best = bestResidual(points, target);
            unreachable += best > 1e-9;
            COMPARE_NEAR(trial.reach(target).positionError, best, 1e-9);
        }
        QVERIFY(unreachable > 3000 && unreachable < 20000);
    }

    void anyPathThroughATreeEndsAsNearAsCanBe()
    {
        Random random(2, "trees");
        for (int round = 0; round < 5000; ++round) {
            const bool isPlanar = random.chance(0.5);
            const JointType type = isPlanar ? JointType::Hinge : JointType::Ball;
            Figure figure = randomTree(3 + random.below(20), {type, type, type, JointType::Fixed}, random);
            for (Link& link : figure.links) {
                if (isPlanar) {
                    link.joint.origin.position.z = 0;
                    link.joint.origin.rotation = Quat::fromYaw(random.uniform(-pi, pi));
                    link.joint.axis = {0, 0, random.chance(0.5) ? 1.0 : -1.0};
                }
            }
            const LinkIndex root = random.below(figure.links.size());
            const LinkIndex effector = random.below(figure.links.size());
            Trial trial(figure, geometric, {{"rule", rules[round % rules.size()]}}, Aim::Position, root,
                        effector);
            const Pose base{{1, 2, 3}, randomTurn(random)};
            trial.posture.base = base;
            std::vector<Vec3> points;
            for (const Variable& variable : trial.chain.variables)
                points.push_back(trial.place(variable.link));
            points.push_back(trial.place(effector));
            const Pose held = linkPose(figure, trial.posture, root);

            const Vec3 direction = base.rotation * randomDirection(isPlanar, random);
            const Vec3 target = points.front() + direction * random.uniform(0, 3);
            trial.reach(target);
            COMPARE_NEAR((trial.place(effector) - target).length(), bestResidual(points, target), 1e-9);
            COMPARE_NEAR(distanceBetween(linkPose(figure, trial.posture, root), held), 0, 1e-12);
        }
    }

    void aTargetOffThePlaneIsMissedByItsHeight()
    {
        Trial trial(figureThrough({{0, 0, 0}, {1, 0, 0.2}, {2, 0, 0.1}}, true), geometric);
        COMPARE_NEAR(trial.reach({0.3, 1, 0.6}).positionError, 0.5, 1e-9);
    }

    void best3TurnsNoMoreThanAnyRule()
    {
        Random random(3, "rules");
        for (int round = 0; round < 200; ++round) {
            const Figure figure = figureThrough(randomPoints(6, round % 2, random), round % 2);
            const Vec3 target = randomDirection(round % 2, random) * 2;
            const auto rotation = [&](const char* rule) {
                return Trial(figure, geometric, {{"rule", rule}}).reach(target).rotation;
            };
            QCOMPARE(rotation("best3"), std::min({rotation("min"), rotation("rigid"), rotation("lazy")}));
        }
    }

    void draggingIsSmoothAndExact()
    {
        std::vector<Vec3> points;
        for (int i = 0; i <= 10; ++i)
            points.push_back({static_cast<double>(i), 0, 0});
        const auto worstStep = [&](bool isDragged) {
            Trial trial(figureThrough(points, true), geometric);
            trial.request.isTracking = true;
            trial.request.isDragged = isDragged;
            trial.request.tolerance = 1e-9;
            trial.reach({7, 0.1});
            trial.reach({7, 0});
            double worst = 0;
            for (int i = 1; i <= 1000; ++i) {
                const bool isSolved =
                    trial.reach(Pose{{5, 0, 0}, Quat::fromYaw(i * pi / 100)} * Vec3{2, 0, 0}).isSolved;
                worst = std::max(worst, isSolved ? trial.largestTurn() : unlimited);
            }
            return worst;
        };
        COMPARE_NEAR(worstStep(true), 0, 1);
        QVERIFY(worstStep(false) > 10);
    }

    void itsStepsShowTheCirclesThatItUsed()
    {
        for (const bool isPlanar : {true, false}) {
            Trial trial(figureThrough({{0, 0}, {3, 0}, {5, 0}, {7, 0}}, isPlanar), geometric);
            trial.posture.base.position = {10, 0, 0};
            std::vector<DrawingStep> steps;
            trial.request.steps = &steps;
            trial.reach({10, 5});
            QCOMPARE(steps.size(), 4U);
            VERIFY_CONTAINS(steps[0].caption, "turns 36.9°: the target is on the");
            VERIFY_CONTAINS(steps[2].caption, "Link 3 stays");
            const auto isNextCircle = [&](const Shape& shape) {
                const auto* solid = std::get_if<Geometry>(&shape.figure);
                const auto* rim = std::get_if<Lines>(&shape.figure);
                const double radius = isPlanar ? (rim ? rim->ends[0].length() : 0)
                                               : (solid ? std::get<Sphere>(*solid).radius : 0);
                return (shape.pose.position - Vec3{12.4, 1.8, 0}).length() + std::abs(radius - 4) < 1e-9;
            };
            QCOMPARE(std::ranges::count_if(steps[0].shapes, isNextCircle), 1);
        }
    }
};

SIMWRIGHT_SUITE(GeometricTest)
#include "GeometricTest.moc"
