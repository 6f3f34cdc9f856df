#pragma once

#include "Rules.h"

namespace simwright::cardeck {

/// The vehicles that have set off for one lane and are not yet known to be in it.
class Convoy {
public:
    enum class News { None, Seen, Overdue };

    Convoy(const Site& site, LaneId lane) : site_(&site), lane_(lane) {}

    /// `allowed` is the longest that it can take to get there.
    void add(const Situation& situation, Time allowed);
    /// It is empty again after any news.
    News watch(const Situation& situation);
    bool isEmpty() const { return size_ == 0; }

private:
    /// A number of tracks that must be reached, and then last.
    struct Tally {
        std::ptrdiff_t atStart = 0;
        Time shortAt{};
    };

    std::ptrdiff_t tracksOnDeck(const Picture& picture) const;

    const Site* site_;
    LaneId lane_;
    std::ptrdiff_t size_ = 0;
    Tally inLane_;
    Tally onDeck_;
    Time deadline_{};
};

} // namespace simwright::cardeck
