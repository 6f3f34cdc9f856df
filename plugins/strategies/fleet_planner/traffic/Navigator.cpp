#include "Navigator.h"

#include <algorithm>
#include <utility>

namespace simwright::warehouse::traffic {
namespace {

// In steps.
constexpr int shortestObstacle = 6;
constexpr int blockageLength = 20;
constexpr int stepsBetweenDetours = 6;
/// A robot that has been stuck this long takes any way round, however long.
constexpr int desperateAfter = 24;

/// A robot leaves a landmark's field this many region radii before the landmark.
constexpr int approachRadii = 3;
constexpr std::size_t lookAheadCells = 8;
constexpr std::size_t mostDetourBytes = std::size_t{256} << 20;
/// In states to settle.
constexpr std::ptrdiff_t detourWorkPerStep = 200'000;

} // namespace

Navigator::Navigator(const Roads& roads, const MoveRules& rules, const Tuning& tuning, std::size_t robots)
    : roads_(roads),
      rules_(rules),
      horizon_(tuning.horizon),
      atlas_(roads, rules, tuning, robots),
      courses_(robots),
      aims_(robots),
      isObstacle_(roads.size())
{
}

void Navigator::steer(const Traffic& traffic)
{
    ++step_;
    atlas_.follow(traffic.robots);
    markObstacles(traffic);
    for (std::size_t turn = 0; turn < courses_.size(); ++turn) {
        // Each is the first in turn, because a step has time for only so many detours.
        const std::size_t i = (turn + step_ * 61) % courses_.size();
        const Traveller& robot = traffic.robots[i];
        const Spot spot = Spot::of(roads_.grid(), robot.cell);
        Course& course = courses_[i];
        if (course.goal != robot.goal)
            course = {robot.goal};
        Aim& aim = aims_[i] = {};
        if (!roads_.grid().isFree(robot.goal))
            continue;

        measure(course, robot, spot);
        chooseField(course, robot, spot);
        if (needsDetour(i, robot))
            takeDetour(course, robot);
        course.progress.costToGo = course.field->at(spot, robot.heading);

        aim = {robot.goal, course.field.get()};
        if (!robot.isIdle && !rules_.isOneShot)
            aim.arrival = robotsStop_ ? Aim::Arrival::Stop : Aim::Arrival::Pass;
        const Spot goal = Spot::of(roads_.grid(), robot.goal);
        if (aim.arrival == Aim::Arrival::Pass && roads_.grid().isFree(robot.nextGoal) &&
            std::abs(goal.row - spot.row) + std::abs(goal.column - spot.column) <= horizon_)
            aim.nextField = atlas_.fieldTowards(robot.nextGoal).get();
    }
}

void Navigator::measure(Course& course, const Traveller& robot, Spot spot) const
{
    Progress& progress = course.progress;
    if (!course.field)
        return;
    course.setback += course.field->at(spot, robot.heading) - progress.costToGo;
    if (course.setback < 0 || robot.cell == robot.goal) {
        progress.gained -= std::exchange(course.setback, 0);
        progress.stalledFor = 0;
    } else if (robot.heldFor == 0) {
        ++progress.stalledFor;
    }
}

void Navigator::chooseField(Course& course, const Traveller& robot, Spot spot)
{
    if (course.source != Source::Atlas) {
        const Field& own = *course.field;
        if (own.isWhole() || own.at(spot, robot.heading) <= own.reach() - FieldSearch::margin / 4)
            return;
    }
    const SharedField& shared = atlas_.fieldTowards(robot.goal);
    const Cost cost = shared->at(spot, robot.heading);
    const Cost approach = (horizon_ + approachRadii * atlas_.regionRadius()) * stepCost;
    if (!atlas_.isLandmark(robot.goal) &&
        (course.source == Source::Approach || cost <= approach || cost == shared->beyond())) {
        course.field = atlas_.search().towards(robot.goal, atlas_.tolls(), robot.cell);
        course.source = Source::Approach;
    } else if (course.field != shared) {
        course.field = shared;
        course.source = Source::Atlas;
    }
}

void Navigator::markObstacles(const Traffic& traffic)
{
    for (const auto& [cell, steps] : obstacles_)
        isObstacle_[indexOf(cell)] = false;
    obstacles_.clear();
    detourTolls_ = {};
    for (const CellId cell : traffic.blocked)
        obstacles_.emplace_back(cell, blockageLength);
    for (const Traveller& robot : traffic.robots) {
        robotsStop_ = robotsStop_ || robot.heldFor > 0;
        if (robot.heldFor >= shortestObstacle)
            obstacles_.emplace_back(robot.cell, robot.heldFor);
    }
    if (obstacles_.empty())
        return;

    for (const auto& [cell, steps] : obstacles_)
        isObstacle_[indexOf(cell)] = true;
    detourCredit_ = std::min(detourCredit_ + detourWorkPerStep, detourWorkPerStep);
    detourBytes_ = 0;
    for (const Course& course : courses_)
        detourBytes_ += course.source == Source::Detour ? course.field->bytes() : 0;
}

bool Navigator::needsDetour(std::size_t robot, const Traveller& traveller) const
{
    if (obstacles_.empty() || traveller.heldFor > 0 || step_ < courses_[robot].nextDetourIn ||
        detourCredit_ <= 0 || detourBytes_ > mostDetourBytes)
        return false;
    return std::ranges::any_of(routeOf(robot, traveller, lookAheadCells), [&](CellId cell) {
        return cell != traveller.goal && isObstacle_[indexOf(cell)];
    });
}

void Navigator::takeDetour(Course& course, const Traveller& robot)
{
    const bool isDesperate = course.progress.stalledFor >= desperateAfter;
    std::shared_ptr<const Tolls>& tolls = detourTolls_[isDesperate ? 1 : 0];
    if (!tolls) {
        Tolls raised = *atlas_.tolls();
        for (const auto& [cell, steps] : obstacles_) {
            // The toll is on leaving, so that it never keeps a robot from an obstacle that is its goal.
            const Cost toll =
                isDesperate ? Tolls::closed : std::min(steps, Tolls::dearest / stepCost) * stepCost;
            for (const Heading move : headings)
                raised.add(cell, move, toll);
        }
        tolls = std::make_shared<Tolls>(std::move(raised));
    }

    course.nextDetourIn = step_ + stepsBetweenDetours;
    const std::size_t before = atlas_.search().work();
    SharedField field = atlas_.search().towards(robot.goal, tolls, robot.cell);
    detourCredit_ -= static_cast<std::ptrdiff_t>(atlas_.search().work() - before);
    if (field->at(Spot::of(roads_.grid(), robot.cell), robot.heading) < field->beyond()) {
        course.field = std::move(field);
        course.source = Source::Detour;
    }
}

std::vector<CellId> Navigator::routeOf(std::size_t robot, const Traveller& traveller,
                                       std::size_t mostCells) const
{
    std::vector<CellId> route;
    const Field* field = courses_[robot].field.get();
    CellId cell = traveller.cell;
    Heading heading = traveller.heading;
    while (field && cell != traveller.goal && route.size() < mostCells) {
        const Spot spot = Spot::of(roads_.grid(), cell);
        const auto costOf = [&](Heading move) {
            if (roads_.after(cell, move) == CellId::None)
                return std::numeric_limits<Cost>::max();
            return (rules_.turnsTakeAStep ? turnsBetween(heading, move) * stepCost : 0) +
                   field->tolls().of(cell, move) + field->at(spot.after(move), move);
        };
        const Heading move = std::ranges::min(headings, {}, costOf);
        if (costOf(move) >= field->beyond())
            break;
        cell = roads_.after(cell, move);
        heading = move;
        route.push_back(cell);
    }
    return route;
}

} // namespace simwright::warehouse::traffic
