#include "Figures.h"

#include "cardeck/scenery/Scenery.h"

namespace simwright::cardeck {

Figures::Figures(WorldContext& context, const Site& site, const Traffic& traffic, const SignalBoard& board)
    : context_(context), site_(site), traffic_(traffic), board_(board)
{
    for (const Walker& walker : traffic.walkers()) {
        Body body = personBody(walker.height);
        body.name = walker.id;
        body.item = walker.item;
        people_.push_back(add(std::move(body), walker.pose));
    }
    for (const LaneId id : site.lanes.ids()) {
        const Lane& ramp = site.lanes[id];
        if (ramp.use != LaneUse::Ramp)
            continue;
        Body body = rampBody((ramp.path.points().back() - ramp.path.points().front()).length(), ramp.width);
        body.name = ramp.id;
        body.item = ramp.item;
        body.level = levelOf(lowerDeckOf(ramp));
        ramps_.emplace_back(id, add(std::move(body), rampPose(id)));
    }
}

Pose Figures::rampPose(LaneId ramp) const
{
    const auto [foot, hinge] = std::ranges::minmax(site_.lanes[ramp].path.points(), {}, &Vec3::z);
    Vec3 reach = foot - hinge;
    reach.z *= board_.lowering(ramp);
    return {hinge, Quat::lookingAlong(reach)};
}

BodyId Figures::add(Body body, const Pose& pose)
{
    body.pose = pose;
    const BodyId id = context_.addBody(std::move(body));
    moves_.resize(static_cast<std::size_t>(id) + 1);
    moves_[id] = {pose, pose};
    awake_.push_back(id);
    return id;
}

void Figures::addNew(std::span<const VehicleId> changed)
{
    vehicles_.resize(traffic_.vehicles().size());
    for (const VehicleId id : changed) {
        if (!vehicles_[id].empty() || traffic_.states()[id].stage == VehicleState::Stage::Gone)
            continue;
        const Journey& journey = traffic_.journey(id);
        for (Body& body : vehicleBodies(journey.booking, Random(0, journey.booking.id).next())) {
            body.item = journey.item;
            vehicles_[id].push_back(add(std::move(body), traffic_.poseOf(id, vehicles_[id].size())));
        }
    }
}

void Figures::remove(VehicleId vehicle)
{
    for (const BodyId body : std::exchange(vehicles_[vehicle], {})) {
        context_.removeBody(body);
        std::erase(awake_, body);
    }
}

void Figures::replace(std::span<const VehicleId> vehicles)
{
    for (const VehicleId id : vehicles)
        remove(id);
    addNew(vehicles);
}

void Figures::moveTo(BodyId body, const Pose& pose)
{
    Move& move = moves_[body];
    if (pose == move.to)
        return;
    const Vec3 velocity = (pose.position - move.to.position) / toSeconds(length_);
    if (move.isResting) {
        context_.setResting(body, false);
        awake_.push_back(body);
    }
    // A vehicle that has just come in was already moving.
    const bool isFirst = move.lastStep == Time::min() && !move.isResting;
    move = {move.to, pose,  velocity, isFirst ? Vec3{} : (velocity - move.velocity) / toSeconds(length_),
            false,   start_};
}

void Figures::follow(std::span<const VehicleId> changed, Time start, Time length)
{
    start_ = start;
    length_ = length;
    for (const VehicleId id : changed) {
        if (traffic_.states()[id].stage == VehicleState::Stage::Gone)
            remove(id);
        for (std::size_t i = 0; i < vehicles_[id].size(); ++i)
            moveTo(vehicles_[id][i], traffic_.poseOf(id, i));
    }
    for (std::size_t i = 0; i < people_.size(); ++i)
        moveTo(people_[i], traffic_.walkers()[i].pose);
    for (const auto& [ramp, body] : ramps_)
        moveTo(body, rampPose(ramp));

    std::erase_if(awake_, [&](BodyId body) {
        Move& move = moves_[body];
        if (move.lastStep == start)
            return false;
        move = {move.to, move.to, {}, {}, true};
        context_.setResting(body, true);
        return true;
    });
}

Motion Figures::motionOf(BodyId body, Time time) const
{
    const Move& move = moves_[body];
    if (move.lastStep != start_)
        return {move.to};
    const Quat turn = move.to.rotation * move.from.rotation.inverse();
    const Vec3 spin = Vec3{turn.x, turn.y, turn.z} * (std::copysign(2.0, turn.w) / toSeconds(length_));
    const Pose pose = time >= start_ + length_
                          ? move.to
                          : interpolate(move.from, move.to, toSeconds(time - start_) / toSeconds(length_));
    return {pose, move.velocity, spin, move.acceleration};
}

} // namespace simwright::cardeck
