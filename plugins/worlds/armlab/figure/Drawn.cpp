#include "Drawn.h"

#include <QHash>

#include <algorithm>

namespace simwright::armlab {
namespace {

const QString footSuffix = QStringLiteral(".foot");

/// Adds the link at a point. At an end the joint goes to the foot, so that an effector has no idle joint.
LinkIndex addPoint(Model& model, LinkIndex parent, Joint joint, bool isEnd)
{
    std::vector<Link>& links = model.figure.links;
    const LinkIndex link = links.size();
    const QString name = joint.name;
    if (isEnd) {
        links.push_back({name, parent, {name + ".end", JointType::Fixed, std::exchange(joint.origin, {})}});
        model.ends.push_back(link);
    }
    links.push_back({isEnd ? name + footSuffix : name, isEnd ? link : parent, std::move(joint)});
    return link;
}

JointType typeOf(const QString& kind, bool isFlat)
{
    if (kind == "slide" || kind == "fixed")
        return kind == "slide" ? JointType::Slide : JointType::Fixed;
    return kind == "hinge" || isFlat ? JointType::Hinge : JointType::Ball;
}

/// `along` is the direction of the joint's link.
Vec3 axisOf(JointType type, Vec3 given, const Vec3& along, bool isFlat)
{
    if (type == JointType::Slide) {
        given.z = isFlat ? 0 : given.z;
        const Vec3 axis = (given == Vec3{} ? along : given).normalized();
        return axis == Vec3{} ? Vec3{1, 0, 0} : axis;
    }
    if (!isFlat && given.normalized() != Vec3{})
        return given.normalized();
    return std::abs(along.normalized().z) > 0.9 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

Joint readJoint(const DrawnJoint& drawn, const Vec3& offset, const Vec3& along, bool isFlat)
{
    const Settings& settings = drawn.settings;
    Joint joint{drawn.id, typeOf(settings.text("kind"), isFlat), {offset}};
    joint.axis = axisOf(joint.type, settings.vector("axis"), along, isFlat);
    const bool slides = joint.type == JointType::Slide;
    const QString unit = slides ? "_m" : "_deg";
    const auto amount = [&](const QString& key) {
        return settings.number(key + unit) * (slides ? 1 : radians(1));
    };
    joint.rest = amount("rest");
    if (!settings.flag("limited") || joint.type == JointType::Fixed)
        return joint;
    joint.upper = amount("upper");
    joint.lower = joint.type == JointType::Ball ? -joint.upper : amount("lower");
    if (joint.lower > joint.upper) {
        throw InputError(settings.problem("upper" + unit, joint.type == JointType::Ball
                                                              ? "a ball joint's limit cannot be negative"
                                                              : "the upper limit is below the lower"));
    }
    return joint;
}

/// The children of each joint, by their places in `joints`.
std::vector<std::vector<std::size_t>> childrenOf(const std::vector<DrawnJoint>& joints)
{
    QHash<QString, std::size_t> byId;
    for (std::size_t index = 0; index < joints.size(); ++index)
        byId.insert(joints[index].id, index);
    std::vector<std::vector<std::size_t>> children(joints.size());
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const DrawnJoint& joint = joints[index];
        if (joint.parent.isEmpty())
            continue;
        if (!byId.contains(joint.parent))
            throw InputError(joint.settings.problem("parent", "there is no joint '" + joint.parent + '\''));
        children[byId[joint.parent]].push_back(index);
    }
    return children;
}

} // namespace

std::vector<DrawnJoint> drawnJoints(const Settings& world)
{
    std::vector<DrawnJoint> joints;
    QString first;
    for (const Settings& object : world.list("objects")) {
        if (object.text("type") != "joint")
            continue;
        const QString id = object.path().section('.', -1);
        const QString parent = object.text("parent");
        joints.push_back({id, parent.isEmpty() ? first : parent, object.vector("position"), object});
        if (joints.back().parent.isEmpty())
            first = id;
    }
    return joints;
}

bool isDrawnFlat(const Settings& world)
{
    const Settings figure = world.group("figure");
    const QString source = figure.text("source");
    if ((source != "drawn" && source != "chain") || figure.text("space") == "3d")
        return false;
    const auto needsDepth = [](const DrawnJoint& joint) {
        const QString kind = joint.settings.text("kind");
        const Vec3 axis = joint.settings.vector("axis");
        return joint.position.z != 0 || kind == "ball" || (kind == "slide" && axis.z != 0) ||
               (kind == "hinge" && (axis.x != 0 || axis.y != 0));
    };
    return figure.text("space") == "2d" || source == "chain" ||
           std::ranges::none_of(drawnJoints(world), needsDepth);
}

Model drawnModel(const Settings& world)
{
    Model model{{"Drawn figure", {{"ground"}}, isDrawnFlat(world)}, Source::Drawn};
    std::vector<DrawnJoint> joints = drawnJoints(world);
    for (DrawnJoint& joint : joints)
        joint.position.z = model.figure.isPlanar ? 0 : joint.position.z;
    const std::vector<std::vector<std::size_t>> children = childrenOf(joints);

    struct Waiting {
        std::size_t joint;
        LinkIndex parent;
        Vec3 from;
    };
    std::vector<Waiting> waiting;
    if (const auto first = std::ranges::find(joints, QString(), &DrawnJoint::parent); first != joints.end()) {
        const auto index = static_cast<std::size_t>(first - joints.begin());
        model.base.position = first->position;
        model.figure.links[0].name = first->id + footSuffix;
        if (children[index].size() == 1)
            model.ends.push_back(1);
        waiting.push_back({index, 0, first->position});
    }
    std::vector<bool> isAdded(joints.size());
    while (!waiting.empty()) {
        const Waiting next = waiting.back();
        waiting.pop_back();
        isAdded[next.joint] = true;
        const DrawnJoint& joint = joints[next.joint];
        const std::vector<std::size_t>& own = children[next.joint];
        const Vec3 offset = joint.position - next.from;
        const Vec3 along = own.empty() ? offset : joints[own.front()].position - joint.position;
        const LinkIndex link =
            addPoint(model, next.parent, readJoint(joint, offset, along, model.figure.isPlanar),
                     own.empty() && next.parent != 0);
        for (auto child = own.rbegin(); child != own.rend(); ++child)
            waiting.push_back({*child, link, joint.position});
    }
    for (std::size_t index = 0; index < joints.size(); ++index) {
        if (!isAdded[index])
            throw InputError(joints[index].settings.problem("parent", "its parents lead round in a loop"));
    }
    return model;
}

Model chainModel(const Settings& world)
{
    const Settings settings = world.group("figure");
    const bool isFlat = isDrawnFlat(world);
    const auto count = static_cast<std::size_t>(settings.integer("links"));
    const double length = settings.number("link_length_m");
    const double bend = radians(settings.number("bend_deg"));
    const double twist = isFlat ? 0 : radians(settings.number("twist_deg"));
    const double limit = settings.number("limit_deg") > 0 ? radians(settings.number("limit_deg")) : unlimited;

    Model model{{"Chain", {{"j0" + footSuffix}}, isFlat}, Source::Chain, settings.pose(), {1}};
    model.figure.links.reserve(count + 3);
    const Pose step{{length, 0, 0}, Quat::aboutAxis({1, 0, 0}, twist)};
    for (std::size_t index = 0; index <= count; ++index) {
        const bool isInner = index > 0 && index < count;
        addPoint(model, index,
                 {'j' + QString::number(index),
                  isFlat ? JointType::Hinge : JointType::Ball,
                  index > 0 ? step : Pose{},
                  {0, 0, 1},
                  isInner ? bend : 0,
                  -limit,
                  limit},
                 index == count);
    }
    return model;
}

} // namespace simwright::armlab
