#pragma once

#include <simwright/Shape.h>

#include <limits>
#include <optional>

namespace simwright::armlab {

/// A place in Figure::links. It also names the joint by which that link hangs from its parent.
using LinkIndex = std::size_t;
constexpr LinkIndex noLink = std::numeric_limits<LinkIndex>::max();
constexpr double unlimited = std::numeric_limits<double>::infinity();

enum class JointType { Fixed, Hinge, Ball, Slide };

/// How far a joint has moved: `amount` for a hinge (radians) or a slide (metres), `turn` for a ball.
struct JointValue {
    double amount = 0;
    Quat turn;

    bool operator==(const JointValue&) const = default;
};

using JointValues = std::vector<JointValue>;

/// A hinge or slide whose amount is `multiplier` times that of another, plus `offset`.
struct Mimic {
    LinkIndex leader = noLink;
    double multiplier = 1;
    double offset = 0;
};

/// As in URDF, a link's frame is its parent's, then `origin`, then the joint's motion.
struct Joint {
    QString name;
    JointType type = JointType::Fixed;
    Pose origin;
    /// Of unit length, in the link's frame.
    Vec3 axis{0, 0, 1};
    /// The amount at rest. A ball rests turned by this much about `axis`.
    double rest = 0;
    /// A continuous hinge has neither. A ball may turn by `upper` about any axis, and ignores `lower`.
    double lower = -unlimited;
    double upper = unlimited;
    std::optional<Mimic> mimic;
};

/// A solid in a link's frame.
struct LinkSolid {
    Geometry geometry;
    Pose pose;
    Color color;
};

struct Link {
    QString name;
    LinkIndex parent = noLink;
    Joint joint;
    std::vector<LinkSolid> visuals;
    std::vector<LinkSolid> collisions;
};

/// A tree of links. Link 0 has no parent and its joint is ignored; every other link comes after its parent.
/// That order never changes: the root of a solve is chosen apart from it, when a Chain is made.
struct Figure {
    QString name;
    std::vector<Link> links;
    /// It lies in the XY plane of link 0, with hinges about Z and slides within the plane.
    bool isPlanar = false;
};

/// Where a figure is and how it is bent.
struct Posture {
    /// Link 0, in the world.
    Pose base;
    /// By LinkIndex. Those of fixed and mimic joints are ignored.
    JointValues joints;

    bool operator==(const Posture&) const = default;
};

/// What a joint adds between its origin and its link.
inline Pose jointMotion(JointType type, const Vec3& axis, const JointValue& value)
{
    switch (type) {
    case JointType::Hinge:
        return {{}, Quat::aboutAxis(axis, value.amount)};
    case JointType::Ball:
        return {{}, value.turn};
    case JointType::Slide:
        return {axis * value.amount, {}};
    case JointType::Fixed:
        break;
    }
    return {};
}

} // namespace simwright::armlab
