#include "Lab.h"

#include "core/scenario/Validation.h"
#include "tests/support/host/Host.h"

#include <armlab/kinematics/Kinematics.h>
#include <armlab/scenery/Obstacles.h>

namespace simwright::testing {

using namespace armlab;

Settings labSettings(const QJsonObject& world)
{
    const auto checked = [](const QJsonObject& object, const Schema& schema) {
        return validate(object, schema, Scenario{}, {}).orThrow().json();
    };
    std::vector<ItemType> types = obstacleTypes();
    types.push_back(jointType());
    QJsonArray objects;
    for (const QJsonValue object : world["objects"].toArray()) {
        Schema schema = std::ranges::find(types, object["type"].toString(), &ItemType::type)->properties;
        schema.insert(schema.end(), {prop::text("id", "", {}), prop::text("type", "", {})});
        objects.append(checked(object.toObject(), schema));
    }
    QJsonObject own = world;
    own.remove("objects");
    own = checked(own, figureProperties());
    own["objects"] = objects;
    return Settings(own, "lab.sim.json", "world");
}

const armlab::Link& ReadFigure::link(const QString& name) const
{
    return model.figure.links[findLink(model.figure, name).value()];
}

Pose ReadFigure::poseOf(const QString& name, const QHash<QString, double>& amounts) const
{
    Posture posture = restPosture(model.figure, model.base);
    for (auto entry = amounts.begin(); entry != amounts.end(); ++entry)
        posture.joints[findJoint(model.figure, entry.key()).value()].amount = entry.value();
    return linkPose(model.figure, posture, findLink(model.figure, name).value());
}

ReadFigure readFigure(const QJsonObject& world)
{
    Resources resources(builtinRegistry());
    HostServices services(resources);
    ReadFigure read{readModel(labSettings(world), services)};
    for (const Problem& warning : services.warnings())
        read.warnings += warning.text() + '\n';
    return read;
}

ReadFigure readUrdfFigure(const QString& file)
{
    return readFigure({{"figure", QJsonObject{{"source", "urdf"}, {"file", file}}}});
}

} // namespace simwright::testing
