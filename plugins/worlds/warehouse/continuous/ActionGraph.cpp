#include "warehouse/continuous/ActionGraph.h"

#include <algorithm>
#include <iterator>

namespace simwright::warehouse {

ActionGraph::ActionGraph(std::size_t cells, std::span<const Visit> starts)
    : paths_(starts.size()), queues_(cells)
{
    for (std::size_t robot = 0; robot < starts.size(); ++robot)
        add(static_cast<RobotId>(robot), starts[robot]);
}

RobotId ActionGraph::holderOf(CellId cell) const
{
    const std::vector<RobotId>& queue = queues_[indexOf(cell)];
    return queue.empty() ? RobotId::None : queue.front();
}

std::size_t ActionGraph::reachOf(RobotId robot, Heading course) const
{
    const std::span<const Visit> path = pathOf(robot);
    std::size_t last = 0;
    while (last + 1 < path.size() && path[last + 1].heading == course &&
           holderOf(path[last + 1].cell) == robot)
        ++last;
    return last;
}

void ActionGraph::add(RobotId robot, const Visit& visit)
{
    paths_[indexOf(robot)].push_back(visit);
    queues_[indexOf(visit.cell)].push_back(robot);
}

void ActionGraph::leave(RobotId robot)
{
    std::vector<Visit>& path = paths_[indexOf(robot)];
    std::vector<RobotId>& queue = queues_[indexOf(path.front().cell)];
    queue.erase(queue.begin());
    path.erase(path.begin());
}

void ActionGraph::cut(RobotId robot, std::size_t cellsKept)
{
    for (std::vector<Visit>& path = paths_[indexOf(robot)]; path.size() > cellsKept; path.pop_back()) {
        std::vector<RobotId>& queue = queues_[indexOf(path.back().cell)];
        queue.erase(std::next(std::find(queue.rbegin(), queue.rend(), robot)).base());
    }
}

void ActionGraph::cutLastVisitTo(CellId cell, std::vector<RobotId>& shortened)
{
    const RobotId robot = queues_[indexOf(cell)].back();
    const std::span<const Visit> path = pathOf(robot);
    std::size_t place = path.size() - 1;
    while (path[place].cell != cell)
        --place;
    cut(robot, place);
    shortened.push_back(robot);
}

std::vector<RobotId> ActionGraph::withDependants(std::vector<RobotId> shortened)
{
    // A robot now stays in its last cell, so nobody may come after it there.
    for (std::size_t i = 0; i < shortened.size(); ++i) {
        const RobotId robot = shortened[i];
        const CellId cell = pathOf(robot).back().cell;
        while (queues_[indexOf(cell)].back() != robot)
            cutLastVisitTo(cell, shortened);
    }
    return shortened;
}

std::vector<RobotId> ActionGraph::shorten(RobotId robot, std::size_t cellsKept)
{
    if (pathOf(robot).size() <= cellsKept)
        return {};
    cut(robot, cellsKept);
    return withDependants({robot});
}

std::vector<RobotId> ActionGraph::turnBack(RobotId robot)
{
    cut(robot, 2);
    std::vector<Visit>& path = paths_[indexOf(robot)];
    const Heading back = opposite(path[1].heading);
    path = {{path[1].cell, back}, {path[0].cell, back}};
    return withDependants({robot});
}

std::vector<RobotId> ActionGraph::close(CellId cell)
{
    std::vector<RobotId> shortened;
    while (queues_[indexOf(cell)].size() > 1)
        cutLastVisitTo(cell, shortened);
    return withDependants(std::move(shortened));
}

} // namespace simwright::warehouse
