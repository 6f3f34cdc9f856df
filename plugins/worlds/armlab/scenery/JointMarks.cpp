#include "Look.h"

#include <armlab/kinematics/Kinematics.h>

#include <algorithm>

namespace simwright::armlab {
namespace {

constexpr std::size_t mostLinksMarked = 400;
constexpr std::size_t mostLinksNamed = 60;
constexpr std::size_t mostEffectorsNamed = 6;

constexpr Color limitColor{214, 128, 24};
constexpr Color rootColor{214, 69, 65};
constexpr Color effectorColor{22, 150, 90};
constexpr Color nameColor{110, 122, 140};

/// The unit part of `direction` across `axis`, or any direction across it.
Vec3 across(const Vec3& direction, const Vec3& axis)
{
    const Vec3 part = direction - axis * direction.dot(axis);
    if (part.length() > 0.05 * direction.length())
        return part.normalized();
    return axis.cross(std::abs(axis.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, -1, 0}).normalized();
}

void addSegment(Lines& lines, const Pose& frame, const Vec3& from, const Vec3& to)
{
    lines.ends.insert(lines.ends.end(), {frame * from, frame * to});
}

/// The way of `spoke` as it turns about `axis`.
void addArc(Lines& lines, const Pose& frame, const Vec3& axis, const Vec3& spoke, double from, double to)
{
    const int steps = static_cast<int>(std::ceil((to - from) / radians(12)));
    const auto at = [&](int step) {
        return Quat::aboutAxis(axis, from + (to - from) * step / steps) * spoke;
    };
    for (int step = 0; step < steps; ++step)
        addSegment(lines, frame, at(step), at(step + 1));
}

/// A sector for a hinge, a cone for a ball, and two stops for a slide. `along` points along its link.
void addLimits(Lines& lines, const Joint& joint, const Pose& frame, const Vec3& along, double radius)
{
    const double range = joint.upper - joint.lower;
    if (joint.type == JointType::Hinge && range < 2 * pi) {
        const Vec3 spoke = across(along, joint.axis) * radius;
        addArc(lines, frame, joint.axis, spoke, joint.lower, joint.upper);
        for (const double angle : {joint.lower, joint.upper})
            addSegment(lines, frame, {}, Quat::aboutAxis(joint.axis, angle) * spoke);
    } else if (joint.type == JointType::Ball && joint.upper < pi) {
        const Vec3 axis = along == Vec3{} ? Vec3{1, 0, 0} : along.normalized();
        const Vec3 spoke = (axis * std::cos(joint.upper) + across({}, axis) * std::sin(joint.upper)) * radius;
        addArc(lines, frame, axis, spoke, 0, 2 * pi);
        for (int side = 0; side < 8; ++side)
            addSegment(lines, frame, {}, Quat::aboutAxis(axis, side * pi / 4) * spoke);
    } else if (joint.type == JointType::Slide && std::isfinite(range)) {
        const Vec3 stop = across({}, joint.axis) * (radius / 2);
        for (const double amount : {joint.lower, joint.upper})
            addSegment(lines, frame, joint.axis * amount - stop, joint.axis * amount + stop);
    }
}

/// A robot has too many joints to mark them all, so only those between the root and the effectors count.
std::vector<bool> markedJoints(const Model& model, const Root& root, std::span<const LinkIndex> effectors)
{
    const std::vector<Link>& links = model.figure.links;
    std::vector<bool> isMarked(links.size(), model.source != Source::Urdf);
    for (LinkIndex one : effectors) {
        for (LinkIndex other = root.linkFor(model.figure, one); one != other;) {
            LinkIndex& later = one > other ? one : other;
            isMarked[later] = true;
            later = links[later].parent;
        }
    }
    return isMarked;
}

Lines limitLines(const Model& model, std::span<const Pose> poses, const std::vector<bool>& isMarked)
{
    const std::vector<Link>& links = model.figure.links;
    std::vector<Vec3> along(links.size());
    for (LinkIndex link = links.size() - 1; link > 0; --link)
        along[links[link].parent] = links[link].joint.origin.position;
    Lines lines{{}, 1.3};
    for (LinkIndex link = 1; link < links.size(); ++link) {
        const Joint& joint = links[link].joint;
        if (isMarked[link])
            addLimits(lines, joint, poses[links[link].parent] * joint.origin, along[link],
                      5 * model.stickRadius);
    }
    return lines;
}

/// Rest angles take a figure away from the points that were drawn, which is where its handles are.
Lines drawnOutline(const Model& model, std::span<const Pose> poses)
{
    const Figure& figure = model.figure;
    Lines lines;
    if (!std::ranges::equal(poses, linkPoses(figure, restPosture(figure, model.base))))
        return lines;
    const std::vector<Pose> drawn = linkPoses(figure, {model.base, JointValues(figure.links.size())});
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        if (drawn[link].position != poses[link].position)
            addSegment(lines, {}, drawn[figure.links[link].parent].position, drawn[link].position);
    }
    return lines;
}

/// Beside a joint, on the side that is farthest from its sticks.
Vec3 labelPlace(const Model& model, std::span<const Pose> poses, LinkIndex link)
{
    const std::vector<Link>& links = model.figure.links;
    const Vec3& centre = poses[link].position;
    std::vector<Vec3> sticks;
    for (LinkIndex other = 1; other < links.size() && links.size() <= mostLinksMarked; ++other) {
        const Vec3& start = poses[links[other].parent].position;
        const Vec3& end = poses[other].position;
        if (start != end && (start == centre || end == centre))
            sticks.push_back((start == centre ? end - centre : start - centre).normalized());
    }
    const auto crowding = [&](const Vec3& side) {
        double nearest = -1;
        for (const Vec3& stick : sticks)
            nearest = std::max(nearest, stick.dot(side));
        return nearest;
    };
    // Text is wide, so it has room only above or below.
    const Vec3 below = model.figure.isPlanar ? Vec3{0, -1, 0} : Vec3{0, -0.8, -0.6};
    return centre + (crowding(-below) < crowding(below) ? -below : below) * (6 * model.stickRadius);
}

void addRing(Shapes& shapes, const Model& model, const Vec3& centre, const Color& color)
{
    Lines ring{{}, 2.5};
    addArc(ring, {centre}, {0, 0, 1}, {3 * model.stickRadius, 0, 0}, 0, 2 * pi);
    shapes.push_back({std::move(ring), {}, color, {}, "root and effector"});
}

} // namespace

Shapes jointMarks(const Model& model, std::span<const Pose> poses, const Root& root,
                  std::span<const LinkIndex> effectors)
{
    const std::vector<Link>& links = model.figure.links;
    Shapes shapes;
    if (links.size() < 2)
        return shapes;
    if (links.size() <= mostLinksMarked) {
        shapes.push_back({limitLines(model, poses, markedJoints(model, root, effectors)),
                          {},
                          limitColor,
                          {},
                          "joint limits"});
    }
    if (model.source == Source::Drawn && links.size() <= mostLinksMarked)
        shapes.push_back({drawnOutline(model, poses), {}, nameColor, {}, "as drawn"});
    std::erase_if(shapes, [](const Shape& shape) { return std::get<Lines>(shape.figure).ends.empty(); });

    QStringList named;
    // The views prefer later labels where there is no room for all.
    const auto addName = [&](LinkIndex link, const QString& role, const Color& color) {
        const QString name = placeName(model, link);
        if (named.contains(name))
            return;
        named.append(name);
        shapes.insert(shapes.begin(), {Label{role + name},
                                       {labelPlace(model, poses, link)},
                                       color,
                                       itemOf(model, link),
                                       role.isEmpty() ? "joint names" : "root and effector"});
    };
    addRing(shapes, model, poses[root.index].position, rootColor);
    addName(root.index, "root ", rootColor);
    for (const LinkIndex effector : effectors) {
        addRing(shapes, model, poses[effector].position, effectorColor);
        if (effectors.size() <= mostEffectorsNamed)
            addName(effector, "effector ", effectorColor);
    }
    if (model.source == Source::Drawn && links.size() <= mostLinksNamed) {
        for (LinkIndex link = 1; link < links.size(); ++link)
            addName(link, {}, nameColor);
    }
    return shapes;
}

} // namespace simwright::armlab
