#include "RigWorld.h"

#include "LogTrajectory.h"
#include "ObjectTypes.h"
#include "WaypointTrajectory.h"

#include <algorithm>

namespace simwright::rig {
namespace {

const QString defaultMount = QStringLiteral("default");
const QString airTemperature = QStringLiteral("air_temperature_c");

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
    if (!hasDefault)
        offer(defaultMount, {.offset = {{0, 0, 1}, {}}});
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
    offer(body.name, {id, {}, body.mobility == Mobility::Free, body.item});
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
        offer(rider->text("id"), {carrier.body, carrier.offset * rider->pose()});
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
    if (found == objects_.end() || !found->second.isFree)
        throw InputError(arguments.problem("object", "'" + name + "' is not an object whose motion is free"));
    context_.applyImpulse(found->second.body, arguments.vector("impulse"));
    context_.event(context_.now(), type, found->second.item, name + " is pushed");
}

Shapes RigWorld::draw() const
{
    Shapes shapes;
    for (const auto& [body, driven] : driven_) {
        Color faint = driven.color;
        faint.alpha = 120;
        shapes.push_back({polyline(driven.trajectory->outline()), {}, faint, driven.item, "paths"});
    }
    return shapes;
}

std::optional<double> RigWorld::quantity(const QString& /*mount*/, const QString& name, Time /*time*/) const
{
    return name == airTemperature ? std::optional(airTemperatureC_) : std::nullopt;
}

} // namespace simwright::rig
