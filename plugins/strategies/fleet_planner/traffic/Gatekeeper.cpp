#include "Gatekeeper.h"

#include "Pockets.h"

#include <algorithm>

namespace simwright::warehouse::traffic {
namespace {

constexpr std::size_t largestPocket = 48;
/// Cells on loops, where robots can pass each other.
constexpr int roomPerRobot = 4;
constexpr int waitingDistance = 3;
/// In steps. A robot that is held for longer keeps nobody out.
constexpr int longestStay = 30;

} // namespace

Gatekeeper::Gatekeeper(const Roads& roads, const MoveRules& rules, std::size_t robots)
    : grid_(roads.grid()), gateIndices_(roads.size(), -1), tickets_(robots)
{
    // Robots that stay on their goals would never make room.
    if (rules.isOneShot)
        return;
    for (const Pocket& pocket : findPockets(grid_, largestPocket)) {
        int room = 0;
        for (const CellId cell : pocket.cells) {
            gateIndices_[indexOf(cell)] = static_cast<int>(gates_.size());
            room += roads.depthOf(cell) == 0 ? 1 : 0;
        }
        gates_.push_back({pocket.mouth, 1 + room / roomPerRobot});
    }
}

Gatekeeper::Gate* Gatekeeper::gateOf(CellId cell)
{
    const int index = grid_.isFree(cell) ? gateIndices_[indexOf(cell)] : -1;
    return index < 0 ? nullptr : &gates_[index];
}

bool Gatekeeper::isNear(CellId cell, const Gate& gate) const
{
    return std::abs(grid_.rowOf(cell) - grid_.rowOf(gate.mouth)) +
               std::abs(grid_.columnOf(cell) - grid_.columnOf(gate.mouth)) <=
           waitingDistance;
}

std::span<const Traveller> Gatekeeper::admit(std::span<const Traveller> robots)
{
    if (gates_.empty())
        return robots;
    ++step_;
    for (Gate& gate : gates_)
        gate.users = 0;

    std::vector<std::pair<std::size_t, std::size_t>> queue;
    for (std::size_t i = 0; i < robots.size(); ++i) {
        const Traveller& robot = robots[i];
        Gate* inside = gateOf(robot.cell);
        Gate* wanted = robot.isIdle ? nullptr : gateOf(robot.goal);
        Ticket& ticket = tickets_[i];
        if (ticket.goal != robot.goal)
            ticket = {robot.goal};
        if (robot.heldFor > longestStay)
            continue;
        if (inside && !robot.isIdle)
            ++inside->users;
        if (!wanted || wanted == inside)
            continue;
        if (ticket.isAdmitted) {
            ++wanted->users;
        } else if (!inside && isNear(robot.cell, *wanted)) {
            ticket.drawnIn = ticket.drawnIn == 0 ? step_ : ticket.drawnIn;
            queue.emplace_back(ticket.drawnIn, i);
        }
    }

    robots_.assign(robots.begin(), robots.end());
    std::ranges::sort(queue);
    for (const auto& [drawnIn, i] : queue) {
        if (Gate& gate = *gateOf(robots[i].goal); gate.users < gate.capacity) {
            ++gate.users;
            tickets_[i].isAdmitted = true;
        } else {
            robots_[i].goal = CellId::None;
            robots_[i].isIdle = true;
        }
    }
    return robots_;
}

} // namespace simwright::warehouse::traffic
