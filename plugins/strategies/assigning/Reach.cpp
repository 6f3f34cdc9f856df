#include "Reach.h"

namespace simwright::warehouse {
namespace {

std::vector<bool> flood(const Grid& grid, CellId start, CellId (Grid::*next)(CellId, Heading) const)
{
    std::vector<bool> isReached(grid.size());
    isReached.at(indexOf(start)) = true;
    for (std::vector<CellId> open{start}; !open.empty();) {
        const CellId cell = open.back();
        open.pop_back();
        for (const Heading move : headings) {
            if (const CellId other = (grid.*next)(cell, move);
                other != CellId::None && !isReached[indexOf(other)]) {
                isReached[indexOf(other)] = true;
                open.push_back(other);
            }
        }
    }
    return isReached;
}

} // namespace

bool Reach::leads(Board& board, CellId from, CellId to)
{
    if (isInMainPart_.empty()) {
        const CellId start = board.robots().empty() ? from : board.robots().front().cell;
        isInMainPart_ = flood(board.grid(), start, &Grid::after);
        const std::vector<bool> leadsBack = flood(board.grid(), start, &Grid::before);
        for (std::size_t i = 0; i < leadsBack.size(); ++i)
            isInMainPart_[i] = isInMainPart_[i] && leadsBack[i];
    }
    return (isInMainPart_[indexOf(from)] && isInMainPart_[indexOf(to)]) ||
           board.distance(from, to) != Board::unreachable;
}

bool Reach::canDo(Board& board, CellId from, const Task& task)
{
    for (const CellId stop : task.stops) {
        if (!leads(board, from, stop))
            return false;
        from = stop;
    }
    return true;
}

} // namespace simwright::warehouse
