#include "warehouse/continuous/Robot.h"

namespace simwright::warehouse {

Robot::Robot(const RobotStart& start, const Grid& grid, const RobotModel& model, const RunContext& context)
    : chassis(grid.centreOf(start.cell), yawOf(start.heading)),
      whims(context.random("whims/" + start.name)),
      start_(&start),
      model_(&model),
      delays_(context.random("delays/" + start.name))
{
    if (model.delaysPerSecond > 0)
        nextDelayAt_ = exponential(1 / model.delaysPerSecond);
}

Time Robot::exponential(double meanSeconds)
{
    constexpr double beyondAnyRun = 1e9;
    return fromSeconds(std::min(beyondAnyRun, -meanSeconds * std::log(1 - delays_.uniform())));
}

void Robot::drawDelays(Time now)
{
    while (nextDelayAt_ <= now) {
        delayedUntil_ = nextDelayAt_ + exponential(model_->meanDelay);
        nextDelayAt_ = delayedUntil_ + exponential(1 / model_->delaysPerSecond);
    }
}

void Robot::follow(const Leg& leg, const Tick& tick)
{
    drawDelays(tick.start);
    const bool isDelayed = tick.start < delayedUntil_;
    const bool mustTurn = chassis.speed() == 0 && !chassis.faces(leg.yaw);
    isObstructed_ = false;

    if (!mustTurn && chassis.standsAt(leg.end)) {
        gait_ = Gait::Standing;
        obstructedFor_ = {};
        chassis.stand(tick);
    } else if (chassis.isStill() && (isDelayed || senses.isBlind())) {
        gait_ = isDelayed ? Gait::Delayed : Gait::Yielding;
        chassis.stand(tick);
    } else if (mustTurn) {
        gait_ = Gait::Turning;
        obstructedFor_ = {};
        chassis.turnTo(leg.yaw, model_->turning, tick);
    } else {
        const Senses::Outlook outlook = senses.lookAhead(chassis, chassis.distanceAhead(leg.end), *model_);
        freeDistance_ = outlook.freeDistance;
        isObstructed_ = chassis.speed() == 0 && outlook.speedLimit == 0;
        if (isObstructed_) {
            gait_ = Gait::Yielding;
            if (obstructedFor_ == Time{})
                obstructedAt_ = chassis.position();
            obstructedFor_ += tick.length;
            chassis.stand(tick);
            return;
        }
        Limits limits = model_->driving;
        limits.speed = isDelayed || senses.isBlind() ? 0 : std::min(outlook.speedLimit, leg.speedLimit);
        gait_ = Gait::Driving;
        chassis.driveTo(leg.end, limits, tick);
        if ((chassis.position() - obstructedAt_).length() > model_->radius())
            obstructedFor_ = {};
    }
}

} // namespace simwright::warehouse
