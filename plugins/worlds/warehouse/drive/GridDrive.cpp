#include "warehouse/drive/GridDrive.h"

#include <algorithm>
#include <array>

namespace simwright::warehouse {
namespace {

/// A robot that enters a cell while another leaves it at a right angle comes within 0.707 cells of it.
constexpr double widestShareOfCell = 0.7;
/// Waking a body has a cost, so one that waits a moment in traffic stays awake.
constexpr int waitsBeforeRest = 3;
/// Traveller::heldFor of a robot that stays for good.
constexpr Time::rep longestHold = 1'000'000;

RobotSize fitted(RobotSize size, const Grid& grid)
{
    size.diameter = std::min(size.diameter, widestShareOfCell * grid.cellSize());
    return size;
}

/// Anticlockwise, the short way round.
double turnBetween(Heading from, Heading to)
{
    constexpr std::array<double, 4> byQuartersClockwise{0, -pi / 2, pi, pi / 2};
    return byQuartersClockwise[(indexOf(to) - indexOf(from)) & 3];
}

Gait gaitOf(Action action, const Traveller& robot)
{
    if (action == Action::TurnLeft || action == Action::TurnRight)
        return Gait::Turning;
    if (action != Action::Wait)
        return Gait::Driving;
    const bool wantsToGo = robot.heldFor == 0 && robot.goal != CellId::None && robot.goal != robot.cell;
    return wantsToGo ? Gait::Waiting : Gait::Standing;
}

} // namespace

Property gridMovesProperty()
{
    return prop::choice("grid_moves", {"turning", "four_way"},
                        "turning: a robot goes forward or makes a quarter turn in a step. four_way: it moves "
                        "to any neighbour in a step, as it always does in a one-shot problem.")
        .shownIf("motion", {"grid"});
}

MoveRules gridMoveRules(const Settings& world, bool isOneShot)
{
    return {.turnsTakeAStep = !isOneShot && world.text("grid_moves") == "turning",
            .allowsRings = true,
            .isOneShot = isOneShot};
}

GridDrive::GridDrive(const Layout& layout, const MoveRules& rules, const Bound<Planner>& planner,
                     WorldContext& context, const RobotSize& size)
    : grid_(layout.grid),
      rules_(rules),
      planner_(planner),
      context_(context),
      bodies_(layout, fitted(size, grid_), context),
      check_(grid_, rules, planner, robotNames(layout)),
      collisions_(grid_.size()),
      paths_(context.addTable("paths", {{"step"}, {"robot"}, {"row"}, {"column"}, {"heading", true}})),
      actions_(layout.robots.size()),
      waitsInARow_(layout.robots.size())
{
    for (const RobotStart& robot : layout.robots) {
        travellers_.push_back({.cell = robot.cell, .heading = robot.heading});
        progress_.push_back({.cell = robot.cell, .heading = robot.heading});
        fromCells_.push_back(robot.cell);
        fromHeadings_.push_back(robot.heading);
    }
    toCells_ = fromCells_;
}

Time GridDrive::step(Time now, Time limit, std::span<const Errand> errands)
{
    if (!isMidStep_) {
        stepTimer_.stop();
        if (stepsDone_ == 0)
            begin();
        stepTimer_.start();
        plan(now, errands);
        setOff();
    }
    const Time remaining = stepStart_ + stepTime - now;
    isMidStep_ = limit < remaining;
    if (isMidStep_)
        return limit;
    arrive();
    ++stepsDone_;
    writePaths();
    return remaining;
}

void GridDrive::begin()
{
    writePaths();
    if (planner_.strategy)
        planner_.call([&](Planner& planner) { planner.begin(grid_, rules_); });
}

void GridDrive::plan(Time now, std::span<const Errand> errands)
{
    for (std::size_t robot = 0; robot < travellers_.size(); ++robot) {
        const Errand& errand = errands[robot];
        Traveller& traveller = travellers_[robot];
        traveller.goal = errand.goal;
        traveller.nextGoal = errand.nextGoal;
        traveller.isIdle = errand.isIdle;
        traveller.slack = errand.slack;
        const Time::rep held =
            errand.staysUntil > now ? (errand.staysUntil - now - Time(1)) / stepTime + 1 : 0;
        traveller.heldFor = static_cast<int>(std::min(held, longestHold));
        fromCells_[robot] = traveller.cell;
        fromHeadings_[robot] = traveller.heading;
    }
    stepStart_ = now;
    std::ranges::fill(actions_, Action::Wait);
    if (!planner_.strategy)
        return;
    plannerTimer_.start();
    planner_.call([&](Planner& planner) { planner.step({travellers_, {}}, actions_); });
    plannerTimer_.stop();
    check_.apply(travellers_, actions_);
}

void GridDrive::setOff()
{
    for (std::size_t robot = 0; robot < travellers_.size(); ++robot) {
        toCells_[robot] = travellers_[robot].cell;
        progress_[robot].gait = gaitOf(actions_[robot], travellers_[robot]);
        // Even one that waits: arrivals count once a step, at its end.
        progress_[robot].isAtRest = false;

        int& waits = waitsInARow_[robot];
        const bool wasResting = waits == waitsBeforeRest;
        waits = actions_[robot] == Action::Wait ? std::min(waits + 1, waitsBeforeRest) : 0;
        if (wasResting != (waits == waitsBeforeRest))
            context_.setResting(bodies_.bodyOf(static_cast<RobotId>(robot)), !wasResting);
    }
}

void GridDrive::arrive()
{
    collisions_.addStep(fromCells_, toCells_);
    for (std::size_t robot = 0; robot < travellers_.size(); ++robot) {
        const Traveller& traveller = travellers_[robot];
        Progress& progress = progress_[robot];
        progress.metresDriven += traveller.cell == progress.cell ? 0 : grid_.cellSize();
        progress.radiansTurned += std::abs(turnBetween(progress.heading, traveller.heading));
        progress.cell = traveller.cell;
        progress.heading = traveller.heading;
        progress.isAtRest = true;
    }
}

void GridDrive::writePaths()
{
    // A row for each heading, so that no text is copied.
    const auto rowFor = [&](const char* letter) {
        return std::array<Cell, 5>{static_cast<double>(stepsDone_), 0.0, 0.0, 0.0, QString::fromUtf8(letter)};
    };
    std::array rows{rowFor("E"), rowFor("S"), rowFor("W"), rowFor("N")};
    for (std::size_t robot = 0; robot < progress_.size(); ++robot) {
        const Progress& progress = progress_[robot];
        auto& row = rows[indexOf(progress.heading)];
        std::get<double>(row[1]) = static_cast<double>(robot);
        std::get<double>(row[2]) = grid_.rowOf(progress.cell);
        std::get<double>(row[3]) = grid_.columnOf(progress.cell);
        context_.addRow(paths_, row);
    }
}

Motion GridDrive::motionOf(BodyId body, Time time) const
{
    const std::size_t robot = indexOf(bodies_.robotOf(body));
    const Traveller& to = travellers_.at(robot);
    const double seconds = toSeconds(stepTime);
    const double share = std::clamp(toSeconds(time - stepStart_) / seconds, 0.0, 1.0);
    const Vec3 end = grid_.centreOf(to.cell);
    const Vec3 move = end - grid_.centreOf(fromCells_[robot]);
    const double turn = turnBetween(fromHeadings_[robot], to.heading);

    Motion motion;
    motion.pose = {end - move * (1 - share), Quat::fromYaw(yawOf(to.heading) - turn * (1 - share))};
    motion.velocity = move / seconds;
    motion.angularVelocity.z = turn / seconds;
    return motion;
}

void GridDrive::finish()
{
    stepTimer_.stop();
    context_.setMetric("collisions", static_cast<double>(collisions_.total()));
    plannerTimer_.report(context_, "planner_step");
    stepTimer_.report(context_, "step");
}

} // namespace simwright::warehouse
