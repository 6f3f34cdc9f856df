#include "Trial.h"

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

namespace {

const QString lm = "lm_solver";
const QStringList fullPoseSolvers{
    lm, "dls_solver", "jacobian_solver", "dh_solver", "genetic_solver", "neural_solver", "adaptive_solver"};
const QStringList iterativeSolvers = fullPoseSolvers + QStringList{"ccd_solver", "fabrik_solver"};

void addRows(const QStringList& types)
{
    QTest::addColumn<QString>("type");
    for (const QString& type : types)
        QTest::newRow(qPrintable(type)) << type;
}

/// A shoulder, an elbow and a wrist whose three axes meet.
Figure sixAxisArm()
{
    Figure figure = figureThrough(
        {{0, 0, 0}, {0, 0, 0.3}, {0, 0, 0.8}, {0.2, 0, 0.8}, {0.4, 0, 0.8}, {0.4, 0, 0.8}, {0.5, 0, 0.8}},
        true);
    figure.isPlanar = false;
    const std::array<Vec3, 6> axes{{{0, 0, 1}, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}}};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        Joint& joint = figure.links[i + 1].joint;
        joint.axis = axes[i];
        if (i < 5)
            joint.lower = -(joint.upper = i == 3 ? 2 * pi : 2.4);
    }
    figure.links.back().joint.type = JointType::Fixed;
    return figure;
}

/// The gaps between a ball and the sticks of the trial's figure.
Clearance ballAt(const Trial& trial, const Vec3& centre, double radius)
{
    return [=, &trial](std::span<const JointValue> values, double margin) {
        const auto poses =
            linkPoses(trial.figure, withValues(trial.figure, trial.chain, trial.posture, values));
        std::vector<Gap> gaps;
        for (LinkIndex link = 1; link + 1 < poses.size(); ++link) {
            const Vec3 from = poses[link].position;
            const Vec3 stick = poses[link + 1].position - from;
            const Vec3 point =
                from + stick * std::clamp((centre - from).dot(stick) / stick.dot(stick), 0.0, 1.0);
            if (const double distance = (point - centre).length() - radius; distance < margin)
                gaps.push_back({distance, link, point, (point - centre).normalized()});
        }
        return gaps;
    };
}

/// The farthest that the tip strays from a line of 11 targets, as a similarity in percent.
double similarityOf(const QString& type)
{
    Trial trial(figureThrough({{0, 0}, {0.6, -0.8}, {1.2, -1.6}, {2, -1}}, true), type);
    trial.request.isTracking = true;
    double farthest = 0;
    for (int target = 1; target <= 10; ++target) {
        if (!trial.reach({2, -1 + 0.2 * target}).isSolved)
            return 0;
        for (int step = 0; step <= 32; ++step) {
            const Pose tip = trial.chain.tipPose(interpolate(trial.start, trial.answer.values, step / 32.0));
            farthest = std::max(farthest, std::abs(tip.position.x - 2));
        }
    }
    return 100 * (1 - farthest / 0.2);
}

} // namespace

class SolversTest : public QObject {
    Q_OBJECT

private slots:
    void theLineOfTargetsGivesTheKnownSimilarities()
    {
        COMPARE_NEAR(similarityOf("geometric_solver"), 97.82, 0.05);
        COMPARE_NEAR(similarityOf("fabrik_solver"), 98.13, 0.05);
        COMPARE_NEAR(similarityOf("ccd_solver"), 98.22, 0.05);
        COMPARE_NEAR(similarityOf("dls_solver"), 98.47, 0.05);
        for (const QString& type : iterativeSolvers)
            QVERIFY2(similarityOf(type) > 90, qPrintable(type));
    }

    void freeChainsReachFromEitherEnd_data() { addRows(iterativeSolvers); }
    void freeChainsReachFromEitherEnd()
    {
        QFETCH(QString, type);
        Random random(1, "free");
        int solved = 0;
        for (int round = 0; round < 200; ++round) {
            const bool isPlanar = round % 2;
            const Figure figure =
                figureThrough(randomPoints(3 + random.below(5), isPlanar, random), isPlanar);
            const LinkIndex last = figure.links.size() - 1;
            const LinkIndex root = round % 4 < 2 ? 0 : last;
            Trial trial(figure, type, {}, Aim::Position, root, last - root);
            const Pose target = trial.chain.tipPose(valuesOf(trial.chain, randomPosture(figure, random)));
            solved += trial.reach(linkPose(figure, trial.posture, root) * target.position).isSolved;
        }
        QVERIFY2(solved >= 190, qPrintable(QString::number(solved)));
    }

    void aTargetOutOfReachGivesTheNearestPose_data() { addRows(iterativeSolvers); }
    void aTargetOutOfReachGivesTheNearestPose()
    {
        QFETCH(QString, type);
        Random random(2, "far");
        double worst = 0;
        for (int round = 0; round < 60; ++round) {
            const bool isPlanar = round % 2;
            const bool isTooNear = round % 3 == 0;
            std::vector<Vec3> points{{}};
            for (const double length : {isTooNear ? 5.0 : 1.0, 1.0, 0.5, 0.5})
                points.push_back(points.back() + randomDirection(isPlanar, random) * length);
            Trial trial(figureThrough(points, isPlanar), type);
            trial.request.isTracking = round % 4 < 2;
            const double excess = random.uniform(0.1, 2);
            const Verdict verdict =
                trial.reach(randomDirection(isPlanar, random) * (isTooNear ? 3 - excess : 3 + excess));
            QVERIFY(!verdict.isSolved);
            worst = std::max(worst, std::abs(verdict.positionError - excess));
        }
        COMPARE_NEAR(worst, 0, type == lm ? 1e-9 : 1e-8);
    }

    void limitsAreKept_data() { addRows(iterativeSolvers); }
    void limitsAreKept()
    {
        QFETCH(QString, type);
        Random random(3, "limits");
        int solved = 0;
        for (int round = 0; round < 100; ++round) {
            const bool isPlanar = round % 2;
            Figure figure = figureThrough(randomPoints(5, isPlanar, random), isPlanar);
            for (Link& link : figure.links)
                link.joint.lower = -(link.joint.upper = 0.6);
            Trial trial(figure, type);
            const Verdict verdict =
                trial.reach(linkPoses(figure, randomPosture(figure, random)).back().position);
            solved += verdict.isSolved;
            QVERIFY(verdict.isWithinLimits);
            QVERIFY(trial.reach(randomDirection(isPlanar, random) * 4).isWithinLimits);
        }
        // FABRIK's two passes can undo each other at a limit, for about a quarter of these targets.
        QVERIFY2(solved >= (type == lm ? 100 : (type == "fabrik_solver" ? 65 : 95)),
                 qPrintable(QString::number(solved)));
    }

    void anArmMatchesAFullPoseNearby_data() { addRows(fullPoseSolvers); }
    void anArmMatchesAFullPoseNearby()
    {
        QFETCH(QString, type);
        Trial trial(sixAxisArm(), type, {}, Aim::FullPose);
        trial.posture.joints[5].amount = 1;
        Random random(4, "poses");
        for (int round = 0; round < 10; ++round) {
            JointValues values = valuesOf(trial.chain, trial.posture);
            for (JointValue& value : values)
                value.amount += random.uniform(-0.15, 0.15);
            QVERIFY(trial.reachPose(trial.chain.tipPose(values)).isSolved);
        }
    }

    void aSolverSaysWhatItCannotHandle()
    {
        const Figure free = figureThrough({{0, 0}, {1, 0}, {2, 0}, {3, 0}}, true);
        const auto refusal = [&](const char* type, const auto& change) {
            Figure figure = free;
            change(figure.links[2].joint);
            return Trial(figure, type).refusal;
        };
        for (const char* type : {"geometric_solver", "fabrik_solver", "ccd_solver"}) {
            VERIFY_CONTAINS(Trial(free, type, {}, Aim::FullPose).refusal, "orientation");
            VERIFY_CONTAINS(refusal(type, [](Joint& joint) { joint.mimic = Mimic{1}; }), "mimic");
        }
        for (const char* type : {"geometric_solver", "fabrik_solver"}) {
            VERIFY_CONTAINS(refusal(type, [](Joint& joint) { joint.type = JointType::Slide; }), "sliding");
            VERIFY_CONTAINS(refusal(type, [](Joint& joint) { joint.type = JointType::Ball; }), "both");
            VERIFY_CONTAINS(refusal(type, [](Joint& joint) { joint.axis = {0, 1, 0}; }), "not parallel");
        }
        VERIFY_CONTAINS(refusal("geometric_solver", [](Joint& joint) { joint.upper = 1; }), "limits");
    }

    void aChainWithNoJointsStaysAsItIs()
    {
        for (const QString& type : iterativeSolvers + QStringList{"geometric_solver"}) {
            Trial trial(figureThrough({{0, 0}}, true), type, {}, Aim::Position, 0, 0);
            QCOMPARE(trial.reach({3, 4}).positionError, 5.0);
        }
    }

    void theDefaultSolvesAnyTreeWithinItsLimits()
    {
        Random random(5, "trees");
        int solved = 0;
        constexpr int rounds = 2000;
        for (int round = 0; round < rounds; ++round) {
            Figure figure = randomTree(
                4 + random.below(10),
                {JointType::Fixed, JointType::Hinge, JointType::Hinge, JointType::Ball, JointType::Slide},
                random);
            for (LinkIndex link = 1; link < figure.links.size(); ++link) {
                Joint& joint = figure.links[link].joint;
                const JointType before = figure.links[link - 1].joint.type;
                if (joint.type == JointType::Hinge && before == JointType::Hinge && random.chance(0.3))
                    joint.mimic = Mimic{link - 1, random.uniform(-1.5, 1.5), 0.2};
                else if (joint.type == JointType::Slide || random.chance(0.7))
                    joint.lower =
                        -(joint.upper = random.uniform(0.3, joint.type == JointType::Slide ? 1 : 4));
            }
            const LinkIndex root = random.below(figure.links.size());
            Trial trial(figure, lm, {}, round % 2 ? Aim::FullPose : Aim::Position, root,
                        random.below(figure.links.size()));
            trial.request.tolerance = 1e-9;
            const Pose target = trial.chain.tipPose(valuesOf(trial.chain, randomPosture(figure, random)));
            const Verdict verdict = trial.reachPose(linkPose(figure, trial.posture, root) * target);
            QVERIFY(verdict.isWithinLimits);
            solved += verdict.isSolved;
        }
        QVERIFY2(solved >= rounds - 2, qPrintable(QString::number(solved)));
    }

    void theDefaultPullsTheKinksOutOfALongChain()
    {
        Random random(7, "long");
        for (int round = 0; round < 24; ++round) {
            const bool isPlanar = round % 2;
            const std::vector<Vec3> points = randomPoints(round < 12 ? 30 : 500, isPlanar, random);
            double length = 0;
            for (std::size_t i = 1; i < points.size(); ++i)
                length += (points[i] - points[i - 1]).length();
            Trial trial(figureThrough(points, isPlanar), lm);
            trial.request.isTracking = round % 4 < 2;
            trial.request.tolerance = 1e-9;
            const double range = length * std::array{0.5, 0.99, 1.2}[round % 3];
            COMPARE_NEAR(trial.reach(randomDirection(isPlanar, random) * range).positionError,
                         std::max(0.0, range - length), 1e-9);
        }
    }

    void theDefaultLeavesAStraightPose()
    {
        for (const bool isTracking : {false, true}) {
            Trial trial(figureThrough({{0, 0}, {1, 0}, {2, 0}, {3, 0}}, true), lm);
            trial.request.isTracking = isTracking;
            QVERIFY(trial.reach({2.5, 0}).isSolved);
        }
    }

    void aContinuousJointTracksPastAWholeTurn()
    {
        Trial trial(sixAxisArm(), lm, {}, Aim::FullPose);
        trial.request.isTracking = true;
        trial.posture.joints[5].amount = 1;
        JointValues values = valuesOf(trial.chain, trial.posture);
        for (int step = 0; step < 200; ++step) {
            values[5].amount += 0.05;
            QVERIFY(trial.reachPose(trial.chain.tipPose(values)).isSolved);
        }
        COMPARE_NEAR(trial.answer.values[5].amount, 10, 1e-4);
    }

    void theDefaultDoesNotFlipBesideASingularity()
    {
        // The tool tilts past the wrist's straight pose, which an exact answer follows by a half turn at
        // once.
        const auto worstStep = [](const QJsonObject& settings) {
            Trial trial(sixAxisArm(), lm, settings, Aim::FullPose);
            const auto target = [](double tilt) {
                return Pose{{0.4, 0, 0.8}, fromRotationVector({0, tilt, 0.004})} * Pose{{0.1, 0, 0}, {}};
            };
            trial.request.isTracking = true;
            trial.reachPose(target(0.305));
            double worst = 0;
            bool isSolved = false;
            for (int step = 1; step <= 60; ++step) {
                isSolved = trial.reachPose(target(0.305 - 0.01 * step)).isSolved;
                worst = std::max(worst, trial.largestTurn());
            }
            return isSolved ? worst : unlimited;
        };
        COMPARE_NEAR(worstStep({}), 0, 15.001);
        QVERIFY(worstStep({{"max_tracking_step_deg", 360}}) > 60);
    }

    void theDefaultKeepsClearWhenAsked()
    {
        Random random(6, "obstacles");
        for (int round = 0; round < 40; ++round) {
            const bool isPlanar = round % 2;
            const Figure figure =
                figureThrough({{0, 0}, {1, 0}, {2, 0.3}, {3, 0}, {4, 0.3}, {5, 0}}, isPlanar);
            const Pose base{{1, 2, 3}, randomTurn(random)};
            const Vec3 target = base * (randomDirection(isPlanar, random) * 3.5);
            Trial careless(figure, lm);
            careless.posture.base = base;
            QVERIFY(careless.reach(target).isSolved);

            Trial careful(figure, lm, {{"keep_clear", true}, {"clearance_m", 0.1}});
            careful.posture.base = base;
            const Vec3 centre = careless.place(3) + base.rotation * randomDirection(isPlanar, random) * 0.1;
            careful.request.clearance = ballAt(careful, centre, 0.3);
            QVERIFY(!careful.request.clearance(careless.answer.values, 0).empty());
            QVERIFY(careful.reach(target).isSolved);
            QVERIFY(careful.request.clearance(careful.answer.values, 0.1).empty());
        }
    }

    void aTargetDraggedIntoAnObstacleIsGivenUp()
    {
        Trial trial(figureThrough({{0, 0}, {1, 1}, {2, 1}, {2, 0}}, true), lm,
                    {{"keep_clear", true}, {"clearance_m", 0.1}});
        trial.request.isTracking = true;
        trial.request.clearance = ballAt(trial, {2, -1, 0}, 0.3);
        Verdict verdict;
        for (int step = 1; step <= 45; ++step) {
            verdict = trial.reach({2, -0.02 * step});
            QVERIFY(trial.request.clearance(trial.answer.values, 0.1).empty());
            QVERIFY(trial.largestTurn() < 5);
        }
        COMPARE_NEAR(verdict.positionError, 0.3, 0.02);
    }
};

SIMWRIGHT_SUITE(SolversTest)
#include "SolversTest.moc"
