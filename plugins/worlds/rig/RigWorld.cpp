#include "RigWorld.h"

#include "LogTrajectory.h"
#include "ObjectTypes.h"
#include "WaypointTrajectory.h"

#include <algorithm>

namespace simwright::rig {
namespace {

const QString defaultMount = QStringLiteral("default");
const QString airTemperature = QStringLiteral("air_temperature_c");

/// A cross with an arrow along +X, so that a mount with no body can be seen and picked.
Shape mountMarker(const Pose& pose, const QString& item)
{
    constexpr double arm = 0.1;
    const Vec3 tip{2.5 * arm, 0, 0};
    const Lines lines{{{-arm, 0, 0},
                       tip,
                       {0, -arm, 0},
                       {0, arm, 0},
                       {0, 0, -arm},
                       {0, 0, arm},
                       tip,
                       {1.7 * arm, arm / 2, 0},
                       tip,
                       {1.7 * arm, -arm / 2, 0}},
                      2};
    return {lines, pose, {230, 159, 0}, item, "mounts"};
}

} // namespace

Schema RigWorld::properties()
{
    return {
        prop::flag("floor", true, "A level floor at z = 0."),
        prop::vector("floor_size", {20, 20}, "m", "Along X and Y.")
            .within(0.01, 1e5)
            .shownIf("floor", {true}),
        prop::vector("floor_centre", {0, 0}, "m", "x and y.").within(-1e8, 1e8).shownIf("floor", {true}),
        prop::number("floor_friction", 0.5, "", "As an object's friction.")
            .within(0, 10)
            .shownIf("floor", {true}),
        prop::number(airTemperature, 20, "°C", "For the sensors that depend on it. The floor has it too.")
            .within(-80, 150)
            .labelled("Air temperature"),
        prop::number("step_s", 0.02, "s", "How often poses are recorded. Sensors fire at their own times.")
            .within(1e-4, 1e4),
    };
}

std::vector<ItemType> RigWorld::commands()
{
    return {{"push",
             "Push",
             "Gives a free body an impulse through its centre.",
             {prop::text("object", "", "The id of an object whose motion is free.").as(Role::Mount),
              prop::vector("impulse", {1, 0, 0}, "N s", "Its mass times the change in its velocity.")
                  .within(-1e7, 1e7)}}};
}

RigWorld::RigWorld(const Settings& settings, WorldContext& context)
    : context_(context),
      step_(fromSeconds(settings.number("step_s"))),
      airTemperatureC_(settings.number(airTemperature))
{
    if (settings.flag("floor"))
        addFloor(settings);
    std::vector<Settings> riders;
    bool hasDefault = false;
    for (const Settings& object : settings.list("objects")) {
        if (object.text("id") == "world")
            throw InputError(
                object.problem("id", "'world' names the mount at the origin; choose another id"));
        hasDefault = hasDefault || object.text("id") == defaultMount;
        if (motionKindOf(object) == "ride")
            riders.push_back(object);
        else
            addObject(object);
    }
    if (!hasDefault) {
        const Pose aboveOrigin{{0, 0, 1}, {}};
        offer(defaultMount, {.offset = aboveOrigin, .start = aboveOrigin});
    }
    addRiders(std::move(riders));
}

void RigWorld::addFloor(const Settings& settings)
{
    constexpr double thickness = 0.1;
    context_.addBody({.name = "floor",
                      .category = "floor",
                      .geometry = Box{settings.vector("floor_size") + Vec3{0, 0, thickness}},
                      .pose = {settings.vector("floor_centre") - Vec3{0, 0, thickness / 2}, {}},
                      .material = {{material::reflectivity, 0.3},
                                   {material::temperatureC, airTemperatureC_},
                                   {material::metal, 0}},
                      .color = {205, 209, 214},
                      .layer = "floor",
                      .friction = settings.number("floor_friction")});
}

void RigWorld::addObject(const Settings& object)
{
    Body body = bodyOf(object, context_);
    const QString motion = motionKindOf(object);
    std::unique_ptr<Trajectory> trajectory;
    if (motion == "waypoints") {
        trajectory = waypointTrajectory(object);
    } else if (motion == "log") {
        trajectory = logTrajectory(object, context_);
    } else if (motion == "free") {
        body.mobility = Mobility::Free;
        body.massKg = object.number("mass_kg");
        body.restitution = object.number("restitution");
        body.velocity = object.vector("velocity");
    }
    if (trajectory) {
        body.mobility = Mobility::Driven;
        body.pose = trajectory->at({}).pose;
    }
    const BodyId id = context_.addBody(body);
    const bool isBare = std::holds_alternative<std::monostate>(body.geometry);
    offer(body.name, {id, {}, body.pose, body.mobility, isBare, body.item});
    if (trajectory)
        driven_[id] = {std::move(trajectory), body.color, body.item};
}

void RigWorld::addRiders(std::vector<Settings> riders)
{
    // A mount may ride on another that is listed after it.
    while (!riders.empty()) {
        const auto rider = std::ranges::find_if(riders, [&](const Settings& each) {
            return each.text("parent") == "world" || objects_.contains(each.text("parent"));
        });
        if (rider == riders.end()) {
            const QString parent = riders.front().text("parent");
            throw InputError(riders.front().problem(
                "parent", parent.isEmpty() ? "choose the object that carries it"
                                           : "'" + parent + "' is not an object that can carry it"));
        }
        const Object carrier =
            rider->text("parent") == "world" ? Object{} : objects_.at(rider->text("parent"));
        offer(rider->text("id"), {carrier.body, carrier.offset * rider->pose(), carrier.start * rider->pose(),
                                  carrier.mobility, true, rider->path()});
        riders.erase(rider);
    }
}

void RigWorld::offer(const QString& name, const Object& object)
{
    objects_[name] = object;
    context_.addMount({name, object.body, object.offset});
}

Time RigWorld::step(Time /*now*/, Time limit)
{
    if (!std::exchange(hasStarted_, true))
        context_.redraw();
    return std::min(step_, limit);
}

Motion RigWorld::motionOf(BodyId body, Time time) const
{
    return driven_.at(body).trajectory->at(time);
}

void RigWorld::command(const QString& type, const Settings& arguments)
{
    const QString name = arguments.text("object");
    const auto found = objects_.find(name);
    if (found == objects_.end() || found->second.mobility != Mobility::Free || found->second.isBare)
        throw InputError(arguments.problem("object", "'" + name + "' is not an object whose motion is free"));
    context_.applyImpulse(found->second.body, arguments.vector("impulse"));
    context_.event(context_.now(), type, found->second.item, name + " is pushed");
}

Shapes RigWorld::draw() const
{
    Shapes shapes;
    for (const auto& [name, object] : objects_) {
        // These shapes stay where they are, so a moving mount has its marker only until it sets off.
        if (object.isBare && (object.mobility == Mobility::Static || !hasStarted_))
            shapes.push_back(mountMarker(object.start, object.item));
    }
    for (const auto& [body, driven] : driven_)
        shapes.push_back(
            {polyline(driven.trajectory->outline(), 1.5), {}, driven.color, driven.item, "paths"});
    return shapes;
}

std::optional<double> RigWorld::quantity(const QString& /*mount*/, const QString& name, Time /*time*/) const
{
    return name == airTemperature ? std::optional(airTemperatureC_) : std::nullopt;
}

} // namespace simwright::rig
