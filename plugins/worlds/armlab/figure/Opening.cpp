#include "Opening.h"

#include "Model.h"

#include <armlab/kinematics/Kinematics.h>

#include <QFileInfo>

namespace simwright::armlab {
namespace {

/// Off the middle of each range, where many arms stand straight up. The first hinge turns the other way,
/// so that the 3D view starts with the arm's side.
Vec3 reachablePoint(const Figure& figure, LinkIndex tip)
{
    Posture posture = midRangePosture(figure);
    double sense = -1;
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        const Joint& joint = figure.links[link].joint;
        if (joint.type == JointType::Hinge)
            posture.joints[link].amount +=
                std::exchange(sense, 1) * std::min(0.5, (joint.upper - joint.lower) / 5);
    }
    return linkPose(figure, posture, tip).position;
}

} // namespace

QJsonObject scenarioAround(const Figure& figure, const QJsonObject& settings, const QString& file)
{
    const LinkIndex tip = likeliestTip(figure);
    const QJsonObject target{
        {"id", "target"}, {"type", "target"}, {"position", toJson(reachablePoint(figure, tip))}};
    QJsonObject world{{"type", "armlab"}, {"figure", settings}, {"objects", QJsonArray{target}}};
    if (tip != 0)
        world["tip"] = figure.links[tip].name;
    return {{"name", QFileInfo(file).baseName()},
            {"duration_s", 120},
            {"world", world},
            {"strategies", QJsonArray{QJsonObject{{"id", "lm"}, {"type", "lm_solver"}}}}};
}

} // namespace simwright::armlab
