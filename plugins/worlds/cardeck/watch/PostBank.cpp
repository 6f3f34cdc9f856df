#include "PostBank.h"

#include <algorithm>
#include <utility>

namespace simwright::cardeck {
namespace {

/// A ranger that is turned farther from the vertical sees the sides of vehicles, not their profiles.
const double leastDownward = std::cos(radians(60));
/// A loop or a mat may be sunk into its floor.
constexpr double floorDepth = 0.1;
/// A sensor just beyond an end of a lane still sees its traffic.
constexpr double laneOverrun = 2;
/// Keeps "clear" apart from "present" for a presence sensor at floor level.
constexpr double leastClearRange = 1;
constexpr Vec3 down{0, 0, -1};

bool encloses(const std::vector<Vec3>& outline, const Vec3& point)
{
    bool isInside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& a = outline[i];
        const Vec3& b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            isInside = !isInside;
    }
    return isInside;
}

std::optional<DeckId> deckBelow(const Site& site, const Vec3& position)
{
    std::optional<DeckId> enclosing;
    std::optional<DeckId> lowest;
    for (const DeckId deck : site.decks.ids()) {
        if (position.z < site.decks[deck].floorZ - floorDepth)
            continue;
        lowest = lowest.value_or(deck);
        if (encloses(site.decks[deck].outline, position))
            enclosing = deck;
    }
    return enclosing ? enclosing : lowest;
}

/// A ramp lies above the floor, so it wins over a lane beneath it.
std::optional<LanePlace> laneAt(const Site& site, const Post& post)
{
    std::optional<LanePlace> best;
    std::pair bestRank{true, std::numeric_limits<double>::infinity()};
    for (const LaneId id : site.lanes.ids()) {
        const Lane& lane = site.lanes[id];
        if ((lane.deck != post.deck && lane.endDeck != post.deck) || lane.path.points().size() < 2)
            continue;
        const Path::Place place = lane.path.placeOf(post.spot);
        const double floorZ = lane.path.pointAt(place.along).z;
        const bool isOver = std::abs(place.left) <= lane.width / 2 && place.along >= -laneOverrun &&
                            place.along <= lane.path.length() + laneOverrun &&
                            floorZ >= post.spot.z - floorDepth && floorZ <= post.position.z + floorDepth;
        const std::pair rank{lane.use != LaneUse::Ramp, std::abs(place.left)};
        if (isOver && rank < bestRank) {
            bestRank = rank;
            best = LanePlace{id, place.along};
        }
    }
    return best;
}

std::vector<LaneId> lanesFrom(const Site& site, LaneId first)
{
    std::vector<LaneId> lanes{first};
    for (const LaneId lane : site.lanes.ids()) {
        if (std::ranges::count(site.lanes[lane].via, first) > 0)
            lanes.push_back(lane);
    }
    return lanes;
}

std::optional<double> mountHeight(const Site& site, const QString& mount)
{
    if (mount == "world")
        return 0;
    if (mount == "default" && !site.decks.empty())
        return site.decks.front().floorZ;
    const std::optional<DeckId> deck = findNamed(site.decks, mount);
    return deck ? std::optional(site.decks[*deck].floorZ) : std::nullopt;
}

std::optional<int> channelOf(const SensorInfo& sensor, Meaning meaning)
{
    const auto found = std::ranges::find_if(sensor.channels, [meaning](const ChannelInfo& channel) {
        return channel.meaning == meaning && (meaning != Meaning::Range || conversion(channel.unit, "m"));
    });
    return found == sensor.channels.end() ? std::nullopt
                                          : std::optional(static_cast<int>(found - sensor.channels.begin()));
}

} // namespace

std::optional<Post> placePost(const Site& site, const Vec3& position, const Vec3& axis)
{
    const std::optional<DeckId> deck = deckBelow(site, position);
    if (!deck)
        return std::nullopt;
    Post post{.deck = *deck, .position = position};
    const auto aimAt = [&](double floorZ) {
        post.height = std::max(0.0, (position.z - floorZ) / -axis.z);
        post.spot = position + axis * post.height;
    };
    aimAt(site.decks[*deck].floorZ);
    post.over = laneAt(site, post);
    if (post.over) {
        aimAt(site.lanes[post.over->lane].path.pointAt(post.over->along).z);
        post.leadsTo = lanesFrom(site, post.over->lane);
    }
    return post;
}

PostBank::PostBank(const Site& site, std::span<const SensorInfo> sensors)
{
    for (const SensorInfo& sensor : sensors) {
        if (const std::optional<double> height = mountHeight(site, sensor.mount))
            bind(site, sensor, Pose{{0, 0, *height}} * sensor.pose);
    }
}

void PostBank::bind(const Site& site, const SensorInfo& sensor, const Pose& pose)
{
    const std::optional<int> range =
        -pose.forward().z >= leastDownward ? channelOf(sensor, Meaning::Range) : std::nullopt;
    const std::optional<int> channel = range ? range : channelOf(sensor, Meaning::Presence);
    std::optional<Post> post =
        channel ? placePost(site, pose.position, range ? pose.forward() : down) : std::nullopt;
    if (!post)
        return;
    post->id = sensor.id;
    post->item = sensor.item;
    Feed feed{sensor.handle, *channel};
    if (range) {
        feed.toMetres = *conversion(sensor.channels[static_cast<std::size_t>(*range)].unit, "m");
    } else {
        post->isPresenceOnly = true;
        feed.clearRange = post->height = std::max(post->height, leastClearRange);
    }
    posts_.add(std::move(*post));
    feeds_.add(feed);
}

void PostBank::read(const RunContext& context, List<PostId, double>& ranges)
{
    auto range = ranges.begin();
    for (Feed& feed : feeds_) {
        const std::optional<Reading> reading = context.latest(feed.sensor, feed.channel);
        if (!reading || std::exchange(feed.lastRead, reading->time) == reading->time)
            *range++ = notSent;
        else if (feed.clearRange > 0)
            *range++ = presenceRange(reading->values[0], feed.clearRange);
        else
            *range++ = feed.toMetres(reading->values[0]);
    }
}

} // namespace simwright::cardeck
