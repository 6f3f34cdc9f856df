#include "Market.h"

#include <algorithm>
#include <numeric>

namespace simwright::warehouse {
namespace {

/// Each bidder first weighs the items of this many cells.
constexpr std::size_t firstStations = 8;
/// A robot changes its item only to gain more steps than this.
constexpr double swapGain = 0.5;
/// For each move that a bidder has yet to make before it is free.
constexpr double busyPrice = 0.2;
constexpr double priceOfNone = 1e9;
constexpr std::size_t mostCellsScannedPerStation = 60;

int lengthOf(const Grid& grid, const Task& task)
{
    int cells = 0;
    for (std::size_t i = 1; i < task.stops.size(); ++i) {
        cells += std::abs(grid.rowOf(task.stops[i]) - grid.rowOf(task.stops[i - 1])) +
                 std::abs(grid.columnOf(task.stops[i]) - grid.columnOf(task.stops[i - 1]));
    }
    return cells;
}

/// With the turns before the first move. Empty if there is no way.
std::optional<int> stepsTo(Board& board, const Bidder& bidder, CellId cell)
{
    const int moves = board.distance(bidder.cell, cell);
    if (moves == Board::unreachable)
        return std::nullopt;
    if (moves == 0 || !bidder.heading)
        return moves;
    const auto leadsOn = [&](int quarters) {
        const CellId next = board.grid().after(bidder.cell, turned(*bidder.heading, quarters));
        return next != CellId::None && board.distance(next, cell) < moves;
    };
    return moves + (leadsOn(0) ? 0 : (leadsOn(1) || leadsOn(-1) ? 1 : 2));
}

} // namespace

Market::Market(const Grid& grid, const Prices& prices) : prices_(prices), outlook_(grid) {}

void Market::listLots(Board& board, std::span<const Bidder> bidders)
{
    std::vector<bool> isBidder(board.robots().size());
    for (const Bidder& bidder : bidders)
        isBidder[indexOf(bidder.robot)] = bidder.busyFor == 0;

    stations_.assign(board.grid().size(), {});
    lots_.clear();
    for (const TaskId id : board.unfinished()) {
        const Task& task = board.task(id);
        const CellId cell = task.stops.front();
        if (task.stopsDone > 0)
            continue;
        if (task.robot != RobotId::None && !isBidder[indexOf(task.robot)]) {
            ++stations_[indexOf(cell)].boundFor;
        } else if (reach_.canDo(board, cell, task)) {
            const double price =
                prices_.length * lengthOf(board.grid(), task) + prices_.age * toSeconds(task.released);
            lots_.push_back({cell, price, id, task.robot});
        }
    }
    std::ranges::sort(lots_, {}, [](const Lot& lot) { return std::tuple(lot.cell, lot.price, lot.task); });

    double cheapest = std::numeric_limits<double>::infinity();
    std::uint32_t kept = 0;
    for (Lot lot : lots_) {
        Station& station = stations_[indexOf(lot.cell)];
        const std::size_t ahead = station.boundFor + station.lots;
        if (ahead >= prices_.stationCap)
            continue;
        if (station.lots++ == 0)
            station.firstLot = kept;
        lot.price += prices_.crowding * static_cast<double>(ahead);
        cheapest = std::min(cheapest, lot.price);
        lots_[kept++] = lot;
    }
    lots_.resize(kept);
    for (Lot& lot : lots_)
        lot.price -= cheapest - swapGain;
}

std::vector<CellId> Market::openCells() const
{
    std::vector<CellId> cells;
    for (const Lot& lot : lots_) {
        if (!lot.isSold && (cells.empty() || cells.back() != lot.cell))
            cells.push_back(lot.cell);
    }
    return cells;
}

bool Market::addOffers(const Bidder& bidder, CellId cell, int steps, std::vector<Offer>& offers) const
{
    const Station& station = stations_[indexOf(cell)];
    const std::size_t before = offers.size();
    for (std::size_t lot = station.firstLot; lot < station.firstLot + station.lots; ++lot) {
        if (!lots_[lot].isSold) {
            const double loyalty = lots_[lot].robot == bidder.robot ? swapGain : 0;
            offers.push_back({lot, steps + busyPrice * bidder.busyFor + lots_[lot].price - loyalty});
        }
    }
    return offers.size() > before;
}

std::vector<Offer> Market::offersByScan(const Bidder& bidder, std::size_t count)
{
    std::vector<Offer> offers;
    outlook_.scan(bidder.cell, bidder.heading, [&](CellId cell, int steps) {
        return !addOffers(bidder, cell, steps, offers) || --count > 0;
    });
    return offers;
}

Offers Market::offersFor(Board& board, std::span<const Bidder> bidders, std::span<const std::size_t> which,
                         std::size_t count)
{
    const std::vector<CellId> cells = openCells();
    Offers offers;
    if (board.grid().size() <= cells.size() * mostCellsScannedPerStation) {
        for (const std::size_t bidder : which)
            offers.push_back(offersByScan(bidders[bidder], std::min(count, cells.size())));
        return offers;
    }

    // Few stations far apart: a table of distances for each is cheaper than a scan for each robot.
    const NearbyCells nearby(board.grid(), cells);
    for (const std::size_t index : which) {
        const Bidder& bidder = bidders[index];
        std::vector<CellId> weighed;
        for (const std::size_t near : nearby.nearest(bidder.cell, count))
            weighed.push_back(cells[near]);
        if (const TaskId own = board.robots()[indexOf(bidder.robot)].task;
            own != TaskId::None && bidder.busyFor == 0)
            weighed.push_back(board.task(own).stops.front());
        std::ranges::sort(weighed);
        weighed.erase(std::unique(weighed.begin(), weighed.end()), weighed.end());

        std::vector<Offer>& row = offers.emplace_back();
        for (const CellId cell : weighed) {
            if (const std::optional<int> steps = stepsTo(board, bidder, cell))
                addOffers(bidder, cell, *steps, row);
        }
    }
    return offers;
}

std::vector<TaskId> Market::match(Board& board, std::span<const Bidder> bidders)
{
    listLots(board, bidders);
    std::vector<TaskId> won(bidders.size(), TaskId::None);
    std::vector<std::size_t> left(bidders.size());
    std::iota(left.begin(), left.end(), 0);

    // Those left over look ever farther.
    std::size_t unsold = lots_.size();
    for (std::size_t count = firstStations; !left.empty() && unsold > 0; count *= 2) {
        const bool seesAll = count >= unsold;
        const Offers offers = offersFor(board, bidders, left, count);
        const auto matches = cheapestMatching(offers, lots_.size(), priceOfNone);
        std::vector<std::size_t> losers;
        for (std::size_t i = 0; i < left.size(); ++i) {
            if (matches[i]) {
                won[left[i]] = lots_[*matches[i]].task;
                lots_[*matches[i]].isSold = true;
                --unsold;
            } else if (!seesAll) {
                losers.push_back(left[i]);
            }
        }
        left = std::move(losers);
    }
    return won;
}

} // namespace simwright::warehouse
