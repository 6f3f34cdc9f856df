#include "warehouse/continuous/Senses.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// Returns outside these heights are the floor, or pass over a person's head.
constexpr double lowestReturn = 0.03;
constexpr double highestReturn = 2.1;
/// Rather than creep for ever, it stops.
constexpr double leastSpeed = 0.05;

/// A cone's return may come from anywhere on an arc.
bool isExplainedOnArc(const Vec3& origin, const Vec3& way, double halfAngle, const Senses::Explains& explains)
{
    constexpr int steps = 6;
    for (int step = -steps; step <= steps; ++step) {
        const Vec3 place = origin + Quat::fromYaw(halfAngle * step / steps) * way;
        if (explains({place.x, place.y, 0}))
            return true;
    }
    return false;
}

} // namespace

void Senses::bind(const SensorInfo& sensor, double mountHeight, const RobotModel& model)
{
    Source source{sensor.handle, 0, Pose{{0, 0, mountHeight}, {}} * sensor.pose, {}};
    const auto find = [&](Meaning meaning) -> const ChannelInfo* {
        const auto channel = std::ranges::find(sensor.channels, meaning, &ChannelInfo::meaning);
        source.channel = static_cast<int>(channel - sensor.channels.begin());
        return channel == sensor.channels.end() ? nullptr : &*channel;
    };

    const std::size_t rangersBefore = rangers_.size();
    const ChannelInfo* targets = find(Meaning::Targets);
    if (targets && targets->fields.contains("range") && targets->fields.contains("bearing")) {
        Ranger& ranger = rangers_.emplace_back(Ranger{source, Meaning::Targets});
        ranger.rowWidth = targets->fields.size();
        ranger.rangeField = targets->fields.indexOf("range");
        ranger.bearingField = targets->fields.indexOf("bearing");
        topSpeed_ = model.driving.speed;
    } else if (const ChannelInfo* scan = find(Meaning::Scan)) {
        Ranger& ranger = rangers_.emplace_back(Ranger{source, Meaning::Scan});
        for (int beam = 0; beam < scan->width; ++beam)
            ranger.beams.push_back(source.pose.rotation * scan->beamDirection(beam));
        topSpeed_ =
            std::max(topSpeed_.value_or(0), model.speedWithBeamsApart(std::abs(scan->scan.angleStep)));
    } else if (find(Meaning::Range)) {
        rangers_.push_back({source, Meaning::Range, {source.pose.forward()}});
    }
    // What a ranging sensor calls present is near, not touching.
    if (!targets && rangers_.size() == rangersBefore && find(Meaning::Presence))
        bumpers_.push_back(source);
    if (const ChannelInfo* position = find(Meaning::Position); position && position->width >= 2)
        locators_.push_back(source);
}

bool Senses::needsLineOfSight() const
{
    return !rangers_.empty() &&
           std::ranges::find(rangers_, Meaning::Targets, &Ranger::meaning) == rangers_.end();
}

std::optional<Reading> Senses::news(const RunContext& context, Source& source)
{
    const std::optional<Reading> reading = context.latest(source.sensor, source.channel);
    if (!reading || reading->time == source.readAt)
        return std::nullopt;
    source.readAt = reading->time;
    return reading;
}

void Senses::read(const RunContext& context, const Chassis& chassis, const RobotModel& model,
                  const Explains& explains)
{
    const Time timeout = model.safety.sensorTimeout;
    isBlind_ = false;
    for (std::size_t i = 0; i < rangers_.size(); ++i) {
        Ranger& ranger = rangers_[i];
        if (const std::optional<Reading> reading = news(context, ranger))
            takeIn(i, *reading, chassis.motionAt(reading->time).pose, model, explains);
        const Time age = context.now() - ranger.readAt.value_or(Time{});
        ranger.age = toSeconds(age);
        isBlind_ = isBlind_ || (timeout > Time{} && (!ranger.readAt || age > timeout));
    }
    readBumpers(context, chassis);
    readPosition(context, chassis);
}

void Senses::takeIn(std::size_t index, const Reading& reading, const Pose& robot, const RobotModel& model,
                    const Explains& explains)
{
    const Ranger& ranger = rangers_[index];
    // A list of targets misses nothing, so the next one replaces it.
    const Time memory = ranger.beams.empty() ? Time{} : model.safety.memory;
    std::erase_if(returns_, [&](const Return& old) {
        return old.ranger == index && reading.time - old.time >= memory;
    });

    const Vec3 origin = robot * ranger.pose.position;
    const double reach = model.size.diameter + model.longestField(ranger.age);
    const double halfAngle = ranger.meaning == Meaning::Range ? model.safety.rangerHalfAngle : 0;
    const auto add = [&](const Vec3& direction, double range) {
        const Vec3 way = robot.rotation * direction * std::max(0.0, range);
        const Vec3 place{origin.x + way.x, origin.y + way.y, 0};
        const Vec3 offset = place - robot.position;
        const double height = origin.z + way.z - robot.position.z;
        if (offset.x * offset.x + offset.y * offset.y > reach * reach || height < lowestReturn ||
            height > highestReturn)
            return;
        if (halfAngle > 0 ? !isExplainedOnArc(origin, way, halfAngle, explains) : !explains(place))
            returns_.push_back({place, index, reading.time});
    };

    const std::span<const double> values = reading.values;
    for (std::size_t beam = 0; beam < ranger.beams.size(); ++beam) {
        if (isValue(values[beam]))
            add(ranger.beams[beam], values[beam]);
    }
    for (std::size_t row = 0; ranger.rowWidth > 0 && row + ranger.rowWidth <= values.size();
         row += ranger.rowWidth) {
        const double range = values[row + ranger.rangeField];
        const double bearing = values[row + ranger.bearingField];
        if (isValue(range) && isValue(bearing))
            add(ranger.pose.rotation * Vec3{std::cos(bearing), std::sin(bearing), 0}, range);
    }
}

void Senses::readBumpers(const RunContext& context, const Chassis& chassis)
{
    const bool isPressed = std::ranges::any_of(bumpers_, [&](const Source& bumper) {
        const std::optional<Reading> reading = context.latest(bumper.sensor, bumper.channel);
        return reading && isValue(reading->values[0]) && reading->values[0] > 0.5;
    });
    // A bumper does not tell where it is pressed. Wheels that stall, or a bumper that stays pressed while
    // the robot gathers speed, show that it is pushing something.
    constexpr double pushingSpeed = 0.3;
    if (!isPressed)
        bumpedTowards_.reset();
    else if (!bumpedTowards_ || chassis.wasHalted() || chassis.speed() > pushingSpeed)
        bumpedTowards_ = chassis.forward();
}

void Senses::readPosition(const RunContext& context, const Chassis& chassis)
{
    for (Source& locator : locators_) {
        const std::optional<Reading> reading = news(context, locator);
        if (!reading || !isValue(reading->values[0]) || !isValue(reading->values[1]))
            continue;
        const Vec3 truth = chassis.motionAt(reading->time).pose * locator.pose.position;
        mapError_ = Vec3{reading->values[0] - truth.x, reading->values[1] - truth.y, 0};
    }
}

Senses::Outlook Senses::lookAhead(const Chassis& chassis, double distance, const RobotModel& model) const
{
    if (bumpedTowards_ && bumpedTowards_->dot(chassis.forward()) > 0.5)
        return {0, 0};
    const double halfWidth = model.radius() + model.safety.sideMargin;
    Outlook outlook{topSpeed_.value_or(model.driving.speed)};
    for (const Return& each : returns_) {
        const Vec3 offset = each.place - chassis.position();
        const double ahead = offset.dot(chassis.forward());
        if (ahead <= 0)
            continue;
        const double aside = offset.cross(chassis.forward()).z;
        const double age = rangers_[each.ranger].age;
        const bool isInLine = std::abs(aside) < halfWidth;
        const double gap = isInLine ? ahead - std::sqrt(halfWidth * halfWidth - aside * aside)
                                    : std::sqrt(ahead * ahead + aside * aside) - halfWidth;
        double speed = model.speedWithin(gap, age);
        if (isInLine && gap < distance)
            outlook.freeDistance = std::min(outlook.freeDistance, std::max(0.0, gap));
        else
            speed = std::max(speed, model.safety.passingSpeed);
        if (!model.knowsTheFleet) {
            // It may be a robot that drives too. Each keeps to its own half of the gap, so they cannot meet.
            const double range = offset.length();
            const double room = (range - halfWidth) / 2 * range / ahead;
            const double sharing = model.speedToStopIn(room, age);
            if (sharing < leastSpeed)
                outlook.freeDistance = std::min(outlook.freeDistance, std::max(0.0, room));
            speed = std::min(speed, sharing);
        }
        outlook.speedLimit = std::min(outlook.speedLimit, speed < leastSpeed ? 0 : speed);
    }
    return outlook;
}

} // namespace simwright::warehouse
