#include "strategies/assigning/Reach.h"

#include <algorithm>
#include <map>

namespace simwright::warehouse {
namespace {

/// Fetchers carry items to a drop area, and the fleet's last robots carry them on. Items go oldest first,
/// each to the nearest idle robot of its leg.
class RelayAssigner final : public Assigner {
public:
    explicit RelayAssigner(Settings settings)
        : settings_(std::move(settings)),
          carrierCount_(static_cast<std::size_t>(settings_.integer("carriers")))
    {
    }

    std::vector<Assignment> assign(Board& board) override
    {
        checkSite(board);
        const std::span<const Worker> robots = board.robots();
        const std::size_t firstCarrier = robots.size() - carrierCount_;
        Team fetchers = teamOf(robots, 0, firstCarrier);
        Team carriers = teamOf(robots, firstCarrier, robots.size());
        std::erase_if(dropOf_, [&](const auto& entry) { return isIdle(robots[indexOf(entry.first)]); });

        std::vector<Assignment> changes;
        for (const TaskId id : board.unfinished()) {
            if (fetchers.idle.empty() && carriers.idle.empty())
                break;
            const Task& task = board.task(id);
            if (task.robot != RobotId::None)
                continue;
            Team& own = task.wasHandedOver ? carriers : fetchers;
            Team& other = task.wasHandedOver ? fetchers : carriers;
            // The other team steps in only where this one has no way.
            Team& team = anyCanDo(board, own, task) ? own : other;
            const RobotId robot = takeNearest(board, team, task);
            if (robot == RobotId::None)
                continue;
            const bool handsOver = &team == &fetchers && !task.wasHandedOver && task.stops.size() > 1;
            const CellId drop = handsOver ? bestDrop(board, task, carriers) : CellId::None;
            dropOf_[robot] = drop;
            changes.push_back({robot, id, drop});
        }
        return changes;
    }

private:
    struct Team {
        std::span<const Worker> members;
        std::vector<RobotId> idle;
    };

    static Team teamOf(std::span<const Worker> robots, std::size_t first, std::size_t end)
    {
        Team team{robots.subspan(first, end - first), {}};
        for (std::size_t i = first; i < end; ++i) {
            if (isIdle(robots[i]))
                team.idle.push_back(static_cast<RobotId>(i));
        }
        return team;
    }

    void checkSite(const Board& board) const
    {
        if (board.dropCells().empty())
            throw InputError(settings_.problem(
                "type",
                "a relay needs a drop area, and the warehouse has none; add one, or use another assigner"));
        if (board.robots().size() <= carrierCount_)
            throw InputError(settings_.problem(
                "carriers",
                QStringLiteral("a relay needs at least %1 robots, %2 to carry on and one to fetch, "
                               "and the warehouse has %3")
                    .arg(carrierCount_ + 1)
                    .arg(carrierCount_)
                    .arg(board.robots().size())));
    }

    bool anyCanDo(Board& board, const Team& team, const Task& task)
    {
        return std::ranges::any_of(
            team.members, [&](const Worker& robot) { return reach_.canDo(board, robot.cell, task); });
    }

    RobotId takeNearest(Board& board, Team& team, const Task& task)
    {
        RobotId nearest = RobotId::None;
        int least = Board::unreachable;
        for (const RobotId robot : team.idle) {
            const CellId cell = board.robots()[indexOf(robot)].cell;
            if (const int moves = board.distance(cell, task.stops.front());
                moves < least && reach_.canDo(board, cell, task)) {
                least = moves;
                nearest = robot;
            }
        }
        std::erase(team.idle, nearest);
        return nearest;
    }

    /// The one with the shortest way through it. CellId::None if none would let a carrier finish the task.
    CellId bestDrop(Board& board, const Task& task, const Team& carriers)
    {
        // A robot that is bound for the same cell counts as a detour of this many moves.
        constexpr qint64 queueMoves = 4;
        CellId best = CellId::None;
        qint64 least = Board::unreachable;
        for (const CellId drop : board.dropCells()) {
            const auto isBoundThere = [&](const auto& entry) { return entry.second == drop; };
            const qint64 moves = qint64{board.distance(task.stops[0], drop)} +
                                 board.distance(drop, task.stops[1]) +
                                 queueMoves * std::ranges::count_if(dropOf_, isBoundThere);
            const auto canFetch = [&](const Worker& robot) { return reach_.leads(board, robot.cell, drop); };
            if (moves < least && std::ranges::any_of(carriers.members, canFetch)) {
                least = moves;
                best = drop;
            }
        }
        return best;
    }

    Settings settings_;
    std::size_t carrierCount_;
    Reach reach_;
    /// For each robot at work.
    std::map<RobotId, CellId> dropOf_;
};

class RelayPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {prop::integer("carriers", 1, "How many of the last robots carry items on from the drop area.")
                    .within(1, 1e6)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        return std::make_unique<RelayAssigner>(settings);
    }
};

} // namespace
} // namespace simwright::warehouse

SIMWRIGHT_PLUGIN(simwright::warehouse::RelayPlugin)
