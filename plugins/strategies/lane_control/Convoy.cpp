#include "Convoy.h"

namespace simwright::cardeck {

namespace {

using namespace std::chrono_literals;

/// Outlasts a track that noise has made, or the second half of one that is split.
constexpr Time laneProof = 3s;
/// A driver who strays is in another lane of the deck. So are many more tracks, so this needs longer.
constexpr Time deckProof = 30s;

} // namespace

std::ptrdiff_t Convoy::tracksOnDeck(const Picture& picture) const
{
    const DeckId deck = site_->lanes[lane_].deck;
    return std::ranges::count_if(picture.tracks, [&](const Track& track) {
        const Lane& lane = site_->lanes[track.lane];
        return lane.deck == deck && lane.use == LaneUse::Parking;
    });
}

void Convoy::add(const Situation& situation, Time allowed)
{
    if (size_++ == 0) {
        inLane_.atStart = tracksIn(situation.picture, lane_);
        onDeck_.atStart = tracksOnDeck(situation.picture);
        deadline_ = situation.now;
    }
    inLane_.shortAt = onDeck_.shortAt = situation.now;
    deadline_ = std::max(deadline_ + Rules::headway, situation.now + allowed);
}

Convoy::News Convoy::watch(const Situation& situation)
{
    if (isEmpty())
        return News::None;
    if (tracksIn(situation.picture, lane_) < inLane_.atStart + size_)
        inLane_.shortAt = situation.now;
    if (tracksOnDeck(situation.picture) < onDeck_.atStart + size_)
        onDeck_.shortAt = situation.now;

    const bool isSeen =
        situation.now - inLane_.shortAt >= laneProof || situation.now - onDeck_.shortAt >= deckProof;
    if (!isSeen && situation.now < deadline_)
        return News::None;
    size_ = 0;
    return isSeen ? News::Seen : News::Overdue;
}

} // namespace simwright::cardeck
