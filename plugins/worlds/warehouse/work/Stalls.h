#pragma once

#include "warehouse/drive/Drive.h"

namespace simwright::warehouse {

/// Finds the robots that have somewhere to go and get nowhere, whether they stand or shuffle to and fro.
class Stalls {
public:
    /// Moves within this many cells are no progress.
    static constexpr int shuffle = 2;

    Stalls(const Grid& grid, std::size_t robots, Time patience);

    /// After a step with these errands. Returns the robots that have just become stalled, or free again.
    std::vector<RobotId> follow(Time now, std::span<const Errand> errands,
                                std::span<const Progress> progress);

    bool isStalled(RobotId robot) const { return watches_[robot].isStalled; }
    int stallsOf(RobotId robot) const { return watches_[robot].stalls; }
    int stalledNow() const { return stalledNow_; }
    Time patience() const { return patience_; }

private:
    struct Watch {
        /// It has stayed near this cell since then.
        CellId anchor = CellId::None;
        Time since{};
        bool isStalled = false;
        int stalls = 0;
    };

    const Grid& grid_;
    Time patience_;
    List<RobotId, Watch> watches_;
    int stalledNow_ = 0;
};

} // namespace simwright::warehouse
