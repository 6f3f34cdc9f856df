#include "LaneAudit.h"

namespace simwright::cardeck {

namespace {

// In metres.
/// A reading this much above the floor is a vehicle.
constexpr double lowestVehicle = 0.4;
/// A beam is wide, and drivers park a little off their marks.
constexpr double slack = 1;
/// A sensor farther than this from the row's end says nothing about it.
constexpr double reach = 8;
constexpr double lengthTolerance = 2;
constexpr double heightTolerance = 0.9;

QString metres(double value)
{
    return QString::number(value, 'f', 1) + QStringLiteral(" m");
}

} // namespace

LaneAudit::LaneAudit(const Voyage& voyage, LaneId lane)
    : gap_(voyage.site.parkingGap), end_(voyage.site.lanes[lane].path.length())
{
    for (const PostId id : voyage.posts.ids()) {
        const Post& post = voyage.posts[id];
        if (post.over && post.over->lane == lane)
            eyes_.push_back({id, post.over->along, post.height, post.isPresenceOnly});
    }
    std::ranges::stable_sort(eyes_, {}, &Eye::along);
}

void LaneAudit::expect(const Booking& vehicle)
{
    end_ -= vehicle.build.length + (due_++ == 0 ? 0 : gap_);
    highest_ = std::max(highest_, vehicle.build.height);
}

bool LaneAudit::isSound(const Eye& eye, const Situation& situation)
{
    const List<PostId, Health>& health = situation.picture.health;
    return !isNotSent(situation.ranges[eye.post]) && (health.empty() || health[eye.post] == Health::Sound);
}

LaneAudit::Evidence LaneAudit::evidence(const Situation& situation) const
{
    Evidence seen;
    bool isPastRowEnd = false;
    int clearInARow = 0;
    for (const Eye& eye : eyes_) {
        const auto index = static_cast<std::size_t>(eye.post);
        const Picture& picture = situation.picture;
        const double range = situation.ranges[eye.post];
        if (!isSound(eye, situation))
            continue;
        seen.watchesLane = true;
        seen.watchesEnd = seen.watchesEnd || std::abs(eye.along - end_) < reach;
        const bool isStanding = index < picture.standing.size() && picture.standing[eye.post];
        seen.hasHeights = seen.hasHeights || !eye.isPresenceOnly;
        seen.standsBeyond = seen.standsBeyond || (isStanding && eye.along < end_ - slack);
        // A driver who has stopped on the way, with clear floor ahead, is not part of the row.
        clearInARow = isStanding ? 0 : clearInARow + 1;
        if (isStanding)
            seen.tooLong = std::max(seen.tooLong, end_ - eye.along);
        else if (clearInARow >= 2)
            seen.tooLong = 0;
        // A wild reading far up the lane must not pass for the row's end.
        isPastRowEnd =
            isPastRowEnd || isStanding || (eye.along > end_ - reach && range < eye.height - lowestVehicle);
        if (!isPastRowEnd)
            seen.tooShort = std::max(seen.tooShort, eye.along - end_);
    }
    return seen;
}

std::optional<Disagreement> LaneAudit::examine(std::span<const Track> tracks, const Situation& situation,
                                               bool allAreIn) const
{
    if (tracks.empty() && due_ == 0)
        return {};
    const Evidence seen = evidence(situation);
    const auto counts = [&] { return QStringLiteral("%1 found, %2 due").arg(tracks.size()).arg(due_); };
    // One bad sensor can make a track in an empty lane, but seldom just where a driver would park.
    const auto isReal = [&](const Track& track) {
        return votesAbove(track, lowestVehicle, situation) >= (end_ - track.along < reach / 2 ? 1 : 2);
    };
    if (tracks.size() > due_ &&
        (!seen.watchesEnd || (due_ == 0 ? std::ranges::any_of(tracks, isReal) : seen.standsBeyond)))
        return Disagreement{Disagreement::Kind::Unexpected,
                            QStringLiteral("a vehicle that is not due: ") + counts()};
    if (!allAreIn || !seen.watchesLane || !std::ranges::all_of(tracks, &Track::isStanding))
        return {};
    if (tracks.size() < due_ && (seen.watchesEnd ? seen.tooShort > slack : !situation.picture.tracks.empty()))
        return Disagreement{Disagreement::Kind::Missing, QStringLiteral("a vehicle is missing: ") + counts()};
    return compareSizes(tracks, seen, situation);
}

int LaneAudit::votesAbove(const Track& track, double height, const Situation& situation) const
{
    int votes = 0;
    for (const Eye& eye : eyes_) {
        if (std::abs(eye.along - track.along) < track.length / 2 && isSound(eye, situation))
            votes += eye.height - situation.ranges[eye.post] > height ? 1 : -1;
    }
    return votes;
}

std::optional<Disagreement> LaneAudit::compareSizes(std::span<const Track> tracks, const Evidence& seen,
                                                    const Situation& situation) const
{
    // Vehicles that drive nose to tail lend each other their heights, so only the highest is compared.
    const Track top = tracks.empty() ? Track{} : std::ranges::max(tracks, {}, &Track::height);
    // Noise can lift a track's height for good, but not most of the readings over it.
    const bool isTooHigh =
        top.height > highest_ + heightTolerance && votesAbove(top, highest_ + heightTolerance, situation) > 0;
    const bool isTooLow = top.height > 0 && top.height < highest_ - heightTolerance && tracks.size() == due_;
    if (seen.hasHeights && (isTooHigh || isTooLow)) {
        return Disagreement{Disagreement::Kind::WrongSize,
                            QStringLiteral("wrong size: the highest vehicle is %1, not %2")
                                .arg(metres(top.height), metres(highest_))};
    }
    const double error = std::max(seen.tooLong, seen.tooShort);
    if (error <= lengthTolerance)
        return {};
    return Disagreement{Disagreement::Kind::WrongSize,
                        QStringLiteral("wrong size: the row is at least %1 too %2")
                            .arg(metres(error), seen.tooLong > seen.tooShort ? u"long" : u"short")};
}

} // namespace simwright::cardeck
