#pragma once

#include "tests/support/Suite.h"
#include "tests/support/arms/Arms.h"

namespace simwright::armlab {

/// A solver that moves a figure from target to target, as the world has it do.
struct Trial {
    Figure figure;
    Chain chain;
    Posture posture;
    std::unique_ptr<Solver> solver;
    QString refusal;
    /// Its root, target and start are filled in by `reach`.
    Request request;
    JointValues start;
    Answer answer;

    /// From `root` to `effector`, or else to the last link.
    Trial(Figure subject, const QString& type, const QJsonObject& settings = {}, Aim aim = Aim::Position,
          LinkIndex root = 0, LinkIndex effector = noLink)
        : figure(std::move(subject)),
          chain(chainBetween(figure, root, std::min(effector, figure.links.size() - 1))),
          posture(restPosture(figure)),
          solver(testing::makeSolver(type, settings)),
          refusal(solver->prepare(chain, aim))
    {
        request.aim = aim;
    }

    Verdict reach(const Vec3& target) { return reachPose({target, {}}); }

    Verdict reachPose(const Pose& target)
    {
        if (!refusal.isEmpty())
            throw std::runtime_error(refusal.toStdString());
        request.root = linkPose(figure, posture, chain.root);
        request.target = target;
        request.start = start = valuesOf(chain, posture);
        answer = solver->solve(request);
        const Verdict verdict = check(chain, request, answer);
        posture = withValues(figure, chain, posture, answer.values);
        return verdict;
    }

    Vec3 place(LinkIndex link) const { return linkPose(figure, posture, link).position; }

    /// The most that one hinge turned in the last solve, in degrees.
    double largestTurn() const
    {
        double largest = 0;
        for (std::size_t i = 0; i < start.size(); ++i)
            largest = std::max(largest, std::abs(answer.values[i].amount - start[i].amount));
        return degrees(largest);
    }
};

inline Quat randomTurn(Random& random)
{
    return normalized({random.normal(), random.normal(), random.normal(), random.normal()});
}

/// Links hang from earlier ones at random, by joints of the given types in any orientation.
inline Figure randomTree(std::size_t links, const std::vector<JointType>& types, Random& random)
{
    Figure figure;
    figure.links.resize(links);
    for (LinkIndex i = 1; i < links; ++i) {
        Link& link = figure.links[i];
        link.parent = random.chance(0.7) ? i - 1 : random.below(i);
        link.joint.type = types[random.below(types.size())];
        link.joint.origin = {testing::randomDirection(false, random), randomTurn(random)};
        link.joint.origin.position = link.joint.origin.position * random.uniform(0.1, 1);
        link.joint.axis = testing::randomDirection(false, random);
        link.joint.rest = random.uniform(-1, 1);
    }
    return figure;
}

/// Any legal posture with the base at the origin.
inline Posture randomPosture(const Figure& figure, Random& random)
{
    Posture posture = restPosture(figure);
    for (LinkIndex i = 1; i < figure.links.size(); ++i) {
        const Joint& joint = figure.links[i].joint;
        const double amount = random.uniform(std::max(joint.lower, -pi), std::min(joint.upper, pi));
        if (joint.type == JointType::Ball)
            posture.joints[i].turn = Quat::aboutAxis(testing::randomDirection(false, random), amount);
        else
            posture.joints[i].amount = amount;
    }
    return posture;
}

inline double distanceBetween(const Pose& a, const Pose& b)
{
    return (a.position - b.position).length() + rotationVector(a.rotation * b.rotation.inverse()).length();
}

} // namespace simwright::armlab
