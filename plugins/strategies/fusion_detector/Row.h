#pragma once

#include "Trail.h"

namespace simwright::cardeck::fusion {

/// The posts of one lane in the direction of travel, or one post that hangs over no lane.
class Row {
public:
    explicit Row(std::vector<Station> stations);

    const std::vector<Station>& stations() const { return stations_; }
    /// Those beyond `along`, leaving out any that are level with it.
    std::span<const Station> beyond(double along) const;
    /// Leaves out those that have seen something after `clearSince`.
    int trustedBetween(double from, double to, double clearSince = endless) const;
    /// Where the next trusted post is. Endless if there is none.
    double nextTrusted(double along) const;
    /// The first post beyond `along` that nothing could pass unseen. Null if there is none.
    const Station* barrier(double along) const;
    /// Whether no other trusted post is near enough to bear out what this one sees.
    bool isAlone(const Station& station) const;
    /// Tells the posts between two places that a vehicle passed them since a time.
    void notePassage(double from, double to, double since) const;

    /// Posts closer than this along the lane are level with each other.
    static constexpr double level = 0.5;

private:
    std::vector<Station> stations_;
};

} // namespace simwright::cardeck::fusion
