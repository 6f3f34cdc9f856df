#pragma once

#include "Outlook.h"
#include "strategies/assigning/Matching.h"
#include "strategies/assigning/NearbyCells.h"
#include "strategies/assigning/Reach.h"

namespace simwright::warehouse {

/// Costs are in steps of empty travel.
struct Prices {
    std::size_t stationCap = 0;
    /// For each cell from an item's first stop to its last.
    double length = 0;
    /// Taken off for each second that an item has waited.
    double age = 0;
    /// For each robot that heads for the same cell before this one.
    double crowding = 0;
};

/// A robot that needs a task, now or soon.
struct Bidder {
    RobotId robot = RobotId::None;
    /// Where it will set out from, and in how many moves.
    CellId cell = CellId::None;
    std::optional<Heading> heading;
    int busyFor = 0;
};

/// Matches some of the robots to the items that no other robot is fetching.
class Market {
public:
    Market(const Grid& grid, const Prices& prices);

    /// For each bidder a task, or TaskId::None.
    std::vector<TaskId> match(Board& board, std::span<const Bidder> bidders);

private:
    struct Lot {
        CellId cell = CellId::None;
        double price = 0;
        TaskId task = TaskId::None;
        RobotId robot = RobotId::None;
        bool isSold = false;
    };

    struct Station {
        /// Robots that head here and do not bid.
        std::uint32_t boundFor = 0;
        std::uint32_t firstLot = 0;
        std::uint32_t lots = 0;
    };

    void listLots(Board& board, std::span<const Bidder> bidders);
    /// The cells with lots that are not sold.
    std::vector<CellId> openCells() const;
    bool addOffers(const Bidder& bidder, CellId cell, int steps, std::vector<Offer>& offers) const;
    std::vector<Offer> offersByScan(const Bidder& bidder, std::size_t count);
    Offers offersFor(Board& board, std::span<const Bidder> bidders, std::span<const std::size_t> which,
                     std::size_t count);

    Prices prices_;
    Outlook outlook_;
    Reach reach_;
    /// By cell, and in each from the cheapest.
    std::vector<Lot> lots_;
    /// By cell.
    std::vector<Station> stations_;
};

} // namespace simwright::warehouse
