#include "warehouse/continuous/Referee.h"

#include "warehouse/continuous/People.h"

namespace simwright::warehouse {
namespace {

/// A touch lasts until the gap is this wide.
constexpr double parted = 0.03;

/// The least length of a vector that changes evenly from one value to another.
double leastLength(const Vec3& from, const Vec3& to)
{
    const Vec3 change = to - from;
    const double squared = change.dot(change);
    const double share = squared > 0 ? std::clamp(-from.dot(change) / squared, 0.0, 1.0) : 0;
    return (from + change * share).length();
}

} // namespace

bool Referee::Tally::add(std::size_t one, std::size_t other, double gap)
{
    leastGap = std::clamp(gap, 0.0, leastGap);
    if (gap > parted && !touching.empty())
        touching.erase({one, other});
    const bool begins = gap <= 0 && touching.insert({one, other}).second;
    touches += begins ? 1 : 0;
    return begins;
}

Referee::Referee(const Fleet& fleet) : fleet_(fleet), places_(fleet.grid)
{
    locateRobots();
}

void Referee::locateRobots()
{
    places_.clear();
    for (const Robot& robot : fleet_.robots)
        places_.add(robot.chassis.position());
}

bool Referee::haltIfTheyMeet(Chassis& one, Chassis& other, const Tick& tick) const
{
    const double nearest = fleet_.model.size.diameter * (1 - softness);
    const auto wayAfter = [&](double seconds) {
        return other.positionAfter(seconds) - one.positionAfter(seconds);
    };
    constexpr double rounding = 1e-6;
    if (wayAfter(tick.seconds()).length() >= std::min(nearest, wayAfter(0).length()) - rounding)
        return false;

    double apart = 0;
    double met = tick.seconds();
    for (int halving = 0; halving < 24; ++halving) {
        const double middle = (apart + met) / 2;
        (wayAfter(middle).length() < nearest ? met : apart) = middle;
    }
    const Vec3 way = wayAfter(apart);
    bool hasHalted = false;
    for (const auto& [chassis, towards] : {std::pair(&one, way), std::pair(&other, -way)}) {
        // One that drives away from the other is not held back by it.
        if (chassis->forward().dot(towards) > -rounding &&
            chassis->positionAfter(apart) != chassis->position()) {
            chassis->haltAfter(apart);
            hasHalted = true;
        }
    }
    return hasHalted;
}

void Referee::judgeRobots(const Tick& tick)
{
    const double diameter = fleet_.model.size.diameter;
    const double stride = fleet_.model.driving.speed * tick.seconds();
    std::vector<Robot>& robots = fleet_.robots;
    locateRobots();

    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    const double reach = diameter + std::max(robots_.leastGap, parted) + 2 * stride;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        if (robots[i].chassis.metresDriven() == 0)
            continue;
        places_.forEachNear(robots[i].chassis.position(), reach, [&](std::size_t other) {
            if (other > i || robots[other].chassis.metresDriven() == 0)
                pairs.emplace_back(std::min(i, other), std::max(i, other));
        });
    }
    // A robot that is halted may be in the way of the next.
    for (bool hasHalted = true; hasHalted;) {
        hasHalted = false;
        for (const auto& [one, other] : pairs)
            hasHalted = haltIfTheyMeet(robots[one].chassis, robots[other].chassis, tick) || hasHalted;
        if (hasHalted)
            locateRobots();
    }

    for (const auto& [one, other] : pairs) {
        const Chassis& first = robots[one].chassis;
        const Chassis& second = robots[other].chassis;
        const double distance = leastLength(second.positionAfter(0) - first.positionAfter(0),
                                            second.position() - first.position());
        if (robots_.add(one, other, distance - diameter))
            report(tick, "collision", robots[one], robots[other].name());
    }
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const Vec3 position = robots[i].chassis.position();
        if (robots[i].chassis.metresDriven() == 0)
            continue;
        const auto wall =
            nearestWall(fleet_.grid, position, diameter / 2 + std::max(walls_.leastGap, parted));
        if (walls_.add(i, 0, wall ? (*wall - position).length() - diameter / 2 : noReturn))
            report(tick, "collision", robots[i], "a wall or a shelf");
    }
}

void Referee::judgePeople(const People& people, const Tick& tick)
{
    const double touching = fleet_.model.radius() + people.radius();
    const double stride = fleet_.model.driving.speed * tick.seconds();
    for (std::size_t i = 0; i < people.all().size(); ++i) {
        const Person& person = people.all()[i];
        const double reach = touching + std::max(people_.leastGap, parted) + stride +
                             (person.position - person.stride.position).length();
        places_.forEachNear(person.position, reach, [&](std::size_t index) {
            const Robot& robot = fleet_.robots[index];
            const double gap = leastLength(person.stride.position - robot.chassis.positionAfter(0),
                                           person.position - robot.chassis.position()) -
                               touching;
            if (robot.chassis.metresDriven() == 0 && robot.chassis.radiansTurned() == 0) {
                if (gap > parted)
                    people_.touching.erase({index, i});
            } else if (people_.add(index, i, gap)) {
                report(tick, "person_contact", robot, person.name);
            }
        });
    }
}

void Referee::report(const Tick& tick, const QString& kind, const Robot& robot, const QString& other)
{
    const QString cell = fleet_.grid.nameOf(fleet_.grid.cellAt(robot.chassis.position()));
    fleet_.context.event(tick.start, kind, robot.item(),
                         QStringLiteral("%1 touches %2 at %3").arg(robot.name(), other, cell));
}

void Referee::finish()
{
    RunContext& context = fleet_.context;
    context.setMetric("collisions", static_cast<double>(robots_.touches + walls_.touches));
    context.setMetric("person_contacts", static_cast<double>(people_.touches));
    context.setMetric("least_robot_clearance_m", robots_.leastGap);
    context.setMetric("least_wall_clearance_m", walls_.leastGap);
    context.setMetric("least_person_clearance_m", people_.leastGap);
}

} // namespace simwright::warehouse
