#pragma once

#include <armlab/figure/Model.h>
#include <simwright/armlab/Solver.h>

// What the effector is sent to.
namespace simwright::armlab {

enum class RouteKind {
    /// One target, which may be moved during a run.
    Point,
    /// Each target is solved from the pose that the one before left.
    Path,
    /// Each target is solved from the mid-range pose.
    Table,
};

struct Route {
    /// Its object's id. Empty for the file.
    QString id;
    QString item;
    RouteKind kind = RouteKind::Point;
    /// In the world. Never empty.
    std::vector<Pose> targets;
    Aim aim = Aim::Position;
    /// From one target to the next.
    Time moveTime{};
    /// The figure slows to a stop at each target.
    bool stops = false;
};

inline const QStringList routeTypeNames{"target", "line", "circle", "path"};

/// The world's keys "targets", "targets_mode", "targets_duration_s" and "follow".
Schema routeProperties();
std::vector<ItemType> routeTypes();

/// The file's route comes first. `fileFrame` is the frame of its numbers. Throws InputError.
std::vector<Route> readRoutes(const Settings& world, const Model& model, const Pose& fileFrame,
                              Services& services);
/// The one that the id at `key` names. Throws InputError.
Route& routeNamed(std::vector<Route>& routes, const Settings& settings, const QString& key);
/// The file, else the one that "follow" names, else the last path, else the first point. Null if none.
Route* firstRoute(std::vector<Route>& routes, const Settings& world);

/// A target as the figure can take it: a planar figure's lies in its plane.
Vec3 placeFor(const Model& model, const Vec3& position);

/// `size` is that of the figure.
Shapes routeMarks(const Route& route, double size, bool isFollowed);

} // namespace simwright::armlab
