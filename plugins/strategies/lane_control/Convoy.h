#pragma once

#include "Rules.h"

namespace simwright::cardeck {

/// The vehicles that have set off for one lane and are not yet known to be in it.
class Convoy {
public:
    enum class News { None, Seen, Overdue };

    Convoy(const Voyage& voyage, LaneId lane);

    /// `rowEnd` is where the plan puts its back, and `allowed` the longest that it can take to get there.
    void add(const Situation& situation, double length, double rowEnd, Time allowed);
    /// It is empty again after any news.
    News watch(const Situation& situation);
    bool isEmpty() const { return lengths_.empty(); }

private:
    enum class Scope { Lane, Deck };

    bool isIn(Scope scope, const Track& track) const;
    std::ptrdiff_t count(Scope scope, const Picture& picture) const;
    bool hasAllTracks(Scope scope, std::ptrdiff_t before, const Picture& picture) const;
    bool isRowComplete(const Picture& picture) const;

    const Site* site_;
    LaneId lane_;
    /// The sensors over the lane, and how far along it they hang.
    std::vector<std::pair<PostId, double>> posts_;
    /// The longest first.
    std::vector<double> lengths_;
    double rowEnd_ = 0;
    Time deadline_{};

    // When the first set off.
    int newestTrack_ = 0;
    std::ptrdiff_t inLane_ = 0;
    std::ptrdiff_t onDeck_ = 0;
    /// Nothing stood in their places.
    bool isRowAsPlanned_ = false;

    // When each of the three signs of their arrival last failed.
    Time laneDoubt_{};
    Time deckDoubt_{};
    Time rowDoubt_{};
};

} // namespace simwright::cardeck
