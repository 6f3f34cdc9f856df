#pragma once

#include <simwright/Shape.h>

#include <QHash>

#include <optional>
#include <span>

namespace simwright {

/// Ids count up from 0 in the order added, and are never reused within a run.
enum class BodyId : std::uint32_t { None = 0xffffffff };

/// Named properties of what a body is made of. The usual ones have constants below; a world may add its own.
using Material = QHash<QString, double>;

namespace material {
/// The share of light that a surface returns, 0 to 1.
inline const QString reflectivity = QStringLiteral("reflectivity");
inline const QString temperatureC = QStringLiteral("temperature_c");
/// The share of the body that is metal, 0 to 1.
inline const QString metal = QStringLiteral("metal");
} // namespace material

enum class Mobility {
    Static,
    /// The world gives its motion: see World::motionOf.
    Driven,
    /// The host moves it under gravity and contacts.
    Free,
};

struct Body {
    QString name;
    /// What sensors may classify it as: "wall", "vehicle", "person".
    QString category;
    Geometry geometry;
    /// Where it starts.
    Pose pose;
    Mobility mobility = Mobility::Static;
    Material material;
    Color color;
    /// As in Shape.
    QString item;
    QString layer;
    LevelId level = LevelId::ByHeight;

    double massKg = 1;
    double friction = 0.5;
    double restitution = 0;
    /// The velocity that a free body starts with.
    Vec3 velocity;
};

struct Ray {
    Vec3 origin;
    /// Of unit length.
    Vec3 direction;
    double maxRange = 0;
};

/// A cone or a cylinder along the +X of `pose`. Give `halfAngle` for a cone or `radius` for a cylinder.
/// Distances are from the apex of a cone, and along the axis of a cylinder.
struct Beam {
    Pose pose;
    double maxRange = 0;
    double halfAngle = 0;
    double radius = 0;
};

struct Hit {
    double distance = 0;
    Vec3 point;
    /// Of unit length, on the side that the query came from.
    Vec3 normal;
    BodyId body = BodyId::None;
};

/// The nearest points of two things. `distance` is negative where they overlap.
struct Contact {
    BodyId body = BodyId::None;
    double distance = 0;
    /// On `body`, and its outward normal there.
    Vec3 point;
    Vec3 normal;
};

/// The scene at one instant, in the world frame. A sensor's queries pass through the body that carries it.
class SceneQuery {
public:
    virtual ~SceneQuery() = default;

    virtual std::optional<Hit> cast(const Ray& ray) const = 0;
    /// The nearest point of any surface inside the beam, however thin the body.
    virtual std::optional<Hit> nearestIn(const Beam& beam) const = 0;
    /// The nearest point of each body inside the beam, nearest first, hidden bodies included.
    virtual std::vector<Hit> allIn(const Beam& beam) const = 0;
    /// The bodies within `margin` of a volume, nearest first.
    virtual std::vector<Contact> near(const Geometry& volume, const Pose& pose, double margin) const = 0;
    /// The other bodies within `margin` of a body, nearest first.
    virtual std::vector<Contact> near(BodyId body, double margin) const = 0;

    /// Name, category and material of a body that a query returned.
    virtual const Body& body(BodyId id) const = 0;
    /// Its `velocityAt(hit.point)` is the velocity of the point that was hit.
    virtual Motion motion(BodyId id) const = 0;
};

/// A translucent solid that shows a beam, for Sensor::fieldOfView.
Shape beamShape(const Beam& beam);

} // namespace simwright
