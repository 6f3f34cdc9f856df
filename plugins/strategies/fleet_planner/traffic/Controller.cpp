#include "Controller.h"

namespace simwright::warehouse::traffic {

Controller::Controller(const Grid& grid, const MoveRules& rules, const Tuning& tuning, std::size_t robots,
                       Random random)
    : tuning_(tuning),
      roads_(grid),
      isBlocked_(grid.size()),
      navigator_(roads_, rules, tuning, robots),
      gatekeeper_(roads_, rules, robots),
      untangler_(roads_, robots, Random(random.next(), "untangler")),
      marshal_(roads_, navigator_, untangler_, robots),
      plan_({roads_, isBlocked_, rules.turnsTakeAStep, tuning.horizon}, rules.allowsRings, robots),
      negotiation_(plan_, random)
{
}

void Controller::step(const Traffic& traffic, std::span<Action> actions)
{
    for (const CellId cell : traffic.blocked)
        isBlocked_.at(indexOf(cell)) = true;
    const std::span<const Traveller> robots = untangler_.redirect(gatekeeper_.admit(traffic.robots));
    navigator_.steer({robots, traffic.blocked});
    const std::span<const Standing> standings = marshal_.rank(robots, isBlocked_);

    plan_.renew(robots, navigator_.aims());
    negotiation_.settleByPrecedence(standings);
    negotiation_.refine(standings, tuning_.refinementRounds, tuning_.refinementLimit);

    for (std::size_t i = 0; i < robots.size(); ++i)
        actions[i] = plan_.firstAction(static_cast<RobotId>(i));
    for (const CellId cell : traffic.blocked)
        isBlocked_[indexOf(cell)] = false;
}

} // namespace simwright::warehouse::traffic
