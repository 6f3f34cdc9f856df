#include "Trial.h"

#include "armlab/kinematics/Linkage.h"

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

namespace {

/// With every kind of joint, and some that mimic.
Figure anyTree(Random& random)
{
    Figure figure =
        randomTree(2 + random.below(12),
                   {JointType::Fixed, JointType::Hinge, JointType::Ball, JointType::Slide}, random);
    const auto isScalar = [&](LinkIndex link) {
        const JointType type = figure.links[link].joint.type;
        return type == JointType::Hinge || type == JointType::Slide;
    };
    for (LinkIndex link = 2; link < figure.links.size(); ++link) {
        if (const LinkIndex leader = random.below(link); isScalar(link) && isScalar(leader))
            figure.links[link].joint.mimic = Mimic{leader, random.uniform(-2, 2), random.uniform(-1, 1)};
    }
    return figure;
}

Chain anyChain(const Figure& figure, Random& random)
{
    const LinkIndex root = random.below(figure.links.size());
    return chainBetween(figure, root, random.below(figure.links.size()));
}

} // namespace

class KinematicsTest : public QObject {
    Q_OBJECT

private slots:
    void aPlanarArmMatchesTheClosedForm()
    {
        const Figure figure = figureThrough({{0, 0}, {3, 0}, {5, 0}}, true);
        Posture posture = restPosture(figure, {{1, 1, 0}, {}});
        posture.joints[1].amount = 0.4;
        posture.joints[2].amount = -1.1;
        const Vec3 tip = linkPoses(figure, posture).back().position;
        COMPARE_NEAR(tip.x, 1 + 3 * std::cos(0.4) + 2 * std::cos(-0.7), 1e-14);
        COMPARE_NEAR(tip.y, 1 + 3 * std::sin(0.4) + 2 * std::sin(-0.7), 1e-14);
    }

    void anyLinkCanBeTheRoot()
    {
        Random random(1, "trees");
        for (int round = 0; round < 500; ++round) {
            const Figure figure = anyTree(random);
            const Chain chain = anyChain(figure, random);
            const Posture before = randomPosture(figure, random);
            QVERIFY(withValues(figure, chain, before, valuesOf(chain, before)) == before);

            const JointValues values = valuesOf(chain, randomPosture(figure, random));
            const Pose root = linkPose(figure, before, chain.root);
            const std::vector<Pose> after = linkPoses(figure, withValues(figure, chain, before, values));
            QVERIFY(distanceBetween(after[chain.root], root) < 1e-12);
            QVERIFY(distanceBetween(after[chain.effector], root * chain.tipPose(values)) < 1e-12);
        }
    }

    void branchesRideOnTheJointsThatCarryThem()
    {
        Random random(2, "branches");
        for (int round = 0; round < 200; ++round) {
            const Figure figure = randomTree(12, {JointType::Fixed, JointType::Hinge}, random);
            const Chain chain = anyChain(figure, random);
            const Posture rest = restPosture(figure);
            for (std::size_t joint = 0; joint < chain.joints.size(); ++joint) {
                JointValues values = valuesOf(chain, rest);
                values[joint].amount += 0.5;
                const Posture bent = withValues(figure, chain, rest, values);
                for (LinkIndex link = 0; link < figure.links.size(); ++link) {
                    QCOMPARE(distanceBetween(linkPose(figure, rest, link), linkPose(figure, bent, link)) >
                                 1e-9,
                             joint < chain.carriedBy[link]);
                }
            }
        }
    }

    void theSolversKinematicsMatchesTheWorlds()
    {
        Random random(4, "angles");
        for (int round = 0; round < 1000; ++round) {
            const Chain chain = chainBetween(randomTree(6, {JointType::Hinge}, random), 0, 5);
            JointValues values(chain.variables.size());
            for (JointValue& value : values)
                value.amount = random.uniform(-20, 20);
            Linkage linkage(chain);
            linkage.place(values);
            COMPARE_NEAR(distanceBetween(linkage.frames().back(), chain.tipPose(values)), 0, 1e-13);
        }
    }

    void theJacobianMatchesFiniteDifferences()
    {
        Random random(3, "slopes");
        constexpr double step = 1e-7;
        for (int round = 0; round < 300; ++round) {
            const Figure figure = anyTree(random);
            const Chain chain = anyChain(figure, random);
            const JointValues values = valuesOf(chain, randomPosture(figure, random));
            Linkage linkage(chain);
            linkage.aimAt({{}, chain.tipPose(values), Aim::FullPose});
            linkage.place(values);
            const Jacobian jacobian = linkage.jacobian();
            Eigen::Index column = 0;
            for (std::size_t i = 0; i < values.size(); ++i) {
                const JointType type = chain.variables[i].type;
                for (int axis = 0; axis < freedomsOf(type); ++axis, ++column) {
                    JointValues moved = values;
                    const Vec3 turn{axis == 0 ? step : 0, axis == 1 ? step : 0, axis == 2 ? step : 0};
                    moved[i].turn = fromRotationVector(turn) * moved[i].turn;
                    moved[i].amount += step * (type == JointType::Slide ? linkage.unit() : 1);
                    const Twist expected = jacobian.col(column);
                    QVERIFY((linkage.place(moved).error / step + expected).norm() <
                            1e-4 * (1 + expected.norm()));
                }
            }
        }
    }

    void aFollowersLimitsBindItsLeader()
    {
        Figure figure = figureThrough({{0, 0}, {1, 0}, {2, 0}}, true);
        figure.links[2].joint = {"", JointType::Hinge, {}, {0, 0, 1}, 0, -1, 2, Mimic{1, -2, 1}};
        const Chain chain = chainBetween(figure, 0, 2);
        QCOMPARE(chain.variables.size(), 1U);
        QCOMPARE(chain.variables[0].lower, -0.5);
        QCOMPARE(chain.variables[0].upper, 1.0);
    }

    void rotationCountsSwingAndNotTwist()
    {
        const Chain chain = chainBetween(figureThrough({{0, 0}, {1, 0}, {2, 0}}, false), 0, 3);
        const JointValues straight(3);
        const JointValues bent{{0, Quat::aboutAxis({1, 0, 0}, 1)}, {0, Quat::fromYaw(-0.6)}, {}};
        COMPARE_NEAR(totalRotation(chain, straight, bent), 0.6, 1e-12);
        COMPARE_NEAR(totalRotation(chain, straight, interpolate(straight, bent, 0.25)), 0.15, 1e-12);
    }

    void theCheckTakesNoAnswerOnTrust()
    {
        Figure figure = figureThrough({{0, 0}, {1, 0}}, true);
        figure.links[1].joint.upper = 2;
        const Chain chain = chainBetween(figure, 0, 2);
        const JointValues start(2);
        Request request{{}, {{0, 1, 0}, {}}, Aim::Position, start};
        const auto turnedBy = [&](double angle) { return check(chain, request, {{{angle, {}}, {}}}); };
        QVERIFY(turnedBy(pi / 2).isSolved);
        QVERIFY(!turnedBy(pi / 2 + 1e-5).isSolved);
        QVERIFY(!turnedBy(2.5 * pi).isSolved);
        QVERIFY(isBetter(turnedBy(pi / 2), turnedBy(-1.5 * pi)));
        QVERIFY(isBetter(turnedBy(1), turnedBy(0)));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, turnedBy(std::nan("")));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, check(chain, request, {}));
        request.aim = Aim::FullPose;
        QVERIFY(!turnedBy(pi / 2).isSolved);
        COMPARE_NEAR(turnedBy(pi / 2).rotationError, pi / 2, 1e-12);
    }
};

SIMWRIGHT_SUITE(KinematicsTest)
#include "KinematicsTest.moc"
