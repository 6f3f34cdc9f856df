#include "Convoy.h"

namespace simwright::cardeck {

namespace {

using namespace std::chrono_literals;

/// Outlasts a track that noise has made.
constexpr Time laneProof = 3s;
/// A driver who strays is in another lane of the deck. So are many more tracks, so this needs longer.
constexpr Time deckProof = 30s;
/// Outlasts a driver who stops just short of the row.
constexpr Time rowProof = 15s;
constexpr double halfBeam = 0.5;

bool isSound(const Picture& picture, PostId post)
{
    return static_cast<std::size_t>(post) < picture.health.size() && picture.health[post] == Health::Sound;
}

} // namespace

Convoy::Convoy(const Voyage& voyage, LaneId lane) : site_(&voyage.site), lane_(lane)
{
    for (const PostId id : voyage.posts.ids()) {
        const std::optional<LanePlace>& over = voyage.posts[id].over;
        if (over && over->lane == lane)
            posts_.emplace_back(id, over->along);
    }
}

bool Convoy::isIn(Scope scope, const Track& track) const
{
    if (scope == Scope::Lane)
        return track.lane == lane_;
    const Lane& lane = site_->lanes[track.lane];
    return lane.deck == site_->lanes[lane_].deck && lane.use == LaneUse::Parking;
}

std::ptrdiff_t Convoy::count(Scope scope, const Picture& picture) const
{
    return std::ranges::count_if(picture.tracks, [&](const Track& track) { return isIn(scope, track); });
}

void Convoy::add(const Situation& situation, double length, double rowEnd, Time allowed)
{
    if (isEmpty()) {
        for (const Track& track : situation.picture.tracks)
            newestTrack_ = std::max(newestTrack_, track.number);
        inLane_ = count(Scope::Lane, situation.picture);
        onDeck_ = count(Scope::Deck, situation.picture);
        deadline_ = situation.now;
        isRowAsPlanned_ = std::ranges::none_of(posts_, [&](const auto& post) {
            return post.second < rowEnd + length - halfBeam && isSound(situation.picture, post.first) &&
                   situation.picture.standing[post.first];
        });
    }
    lengths_.insert(std::ranges::upper_bound(lengths_, length, std::greater()), length);
    rowEnd_ = rowEnd;
    laneDoubt_ = deckDoubt_ = rowDoubt_ = situation.now;
    deadline_ = std::max(deadline_ + Rules::headway, situation.now + allowed);
}

bool Convoy::hasAllTracks(Scope scope, std::ptrdiff_t before, const Picture& picture) const
{
    if (count(scope, picture) < before + std::ssize(lengths_))
        return false;
    // The halves of a track that has split must not stand in for a vehicle that is still ashore.
    std::vector<double> found;
    for (const Track& track : picture.tracks) {
        if (track.number > newestTrack_ && isIn(scope, track))
            found.push_back(track.length > 0 ? track.length : lengths_.front());
    }
    std::ranges::sort(found, std::greater());
    const auto isLongEnough = [](double booked, double measured) { return measured >= 0.7 * booked - 0.5; };
    return std::ranges::mismatch(lengths_, found, isLongEnough).in1 == lengths_.end();
}

// Vehicles that drive nose to tail can merge into one track, but they still fill their lane.
bool Convoy::isRowComplete(const Picture& picture) const
{
    if (!isRowAsPlanned_)
        return false;
    int watching = 0;
    int standing = 0;
    bool isLastThere = false;
    for (const auto& [post, along] : posts_) {
        if (along < rowEnd_ || !isSound(picture, post))
            continue;
        ++watching;
        standing += picture.standing[post];
        isLastThere = isLastThere || (picture.standing[post] && along < rowEnd_ + lengths_.back() - halfBeam);
    }
    return isLastThere && standing >= 0.85 * watching;
}

Convoy::News Convoy::watch(const Situation& situation)
{
    if (isEmpty())
        return News::None;
    const Time now = situation.now;
    if (!hasAllTracks(Scope::Lane, inLane_, situation.picture))
        laneDoubt_ = now;
    if (!hasAllTracks(Scope::Deck, onDeck_, situation.picture))
        deckDoubt_ = now;
    if (!isRowComplete(situation.picture))
        rowDoubt_ = now;

    const bool isSeen =
        now - laneDoubt_ >= laneProof || now - deckDoubt_ >= deckProof || now - rowDoubt_ >= rowProof;
    if (!isSeen && now < deadline_)
        return News::None;
    lengths_.clear();
    return isSeen ? News::Seen : News::Overdue;
}

} // namespace simwright::cardeck
