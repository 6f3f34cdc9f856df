#include "Witness.h"

#include <algorithm>
#include <utility>

namespace simwright::cardeck {
namespace {

constexpr double squareSize = 6;
constexpr double standstill = 0.05;
/// On a ramp, the middle of a long vehicle is this much lower than its ends.
constexpr double slopeAllowance = 1.2;
constexpr double locatedWithin = 5;

std::int64_t squareOf(double coordinate)
{
    return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / squareSize, -1e8, 1e8)));
}

std::int64_t keyOf(std::int64_t column, std::int64_t row)
{
    return column * 1'000'000'007 + row;
}

bool isWithin(const Footprint& footprint, const Vec3& point, double reach)
{
    const Vec3 offset = point - footprint.centre;
    const double ahead = std::max(0.0, std::abs(offset.dot(footprint.axis)) - footprint.halfLength);
    const double aside = std::max(0.0, std::abs(offset.dot(footprint.left())) - footprint.halfWidth);
    return ahead * ahead + aside * aside <= reach * reach;
}

} // namespace

Witness::Witness(const Posts& posts, const TruthRules& rules, Passages& passages)
    : posts_(posts), rules_(rules), passages_(passages)
{
    passages_.knowsPost.assign(posts.size(), true);
    passages_.knowsPattern.fill(true);
    passages_.tolerance = 3 * cycle;
    for (const PostId post : posts.ids())
        squares_[keyOf(squareOf(posts[post].spot.x), squareOf(posts[post].spot.y))].push_back(post);
}

void Witness::observe(Time now, const Truth& truth)
{
    vehicles_.resize(truth.states.size());
    for (const VehicleId id : truth.changed)
        follow(now, truth.vehicles[id], truth.states[id], vehicles_[id]);
}

void Witness::finish(Time now)
{
    for (const Watched& vehicle : vehicles_)
        noteStop(now, vehicle);
}

void Witness::follow(Time now, const Booking& booking, const VehicleState& state, Watched& vehicle)
{
    over_.clear();
    if (state.stage == VehicleState::Stage::OnBoard) {
        for (const Footprint& part : state.parts())
            findPostsOver(part);
    }
    if (state.speed < standstill && !over_.empty()) {
        vehicle.standingSince = vehicle.standingSince.value_or(now);
    } else {
        noteStop(now, vehicle);
        vehicle.standingSince.reset();
    }

    const Vec3 position = state.footprints[0].centre;
    const double step = state.stage == VehicleState::Stage::OnBoard
                            ? (position - std::exchange(vehicle.position, position)).length()
                            : state.speed * toSeconds(cycle);
    for (Visit& visit : vehicle.visits)
        visit.travelled += step;
    std::erase_if(vehicle.visits, [&](const Visit& visit) {
        const bool hasLeft = std::erase(over_, visit.post) == 0;
        if (hasLeft)
            close(now, visit);
        return hasLeft;
    });
    for (const PostId post : over_)
        vehicle.visits.push_back({post, passages_.add({.post = post, .begin = now, .label = booking.id})});
}

void Witness::noteStop(Time now, const Watched& vehicle)
{
    if (!vehicle.standingSince || now - *vehicle.standingSince < rules_.shortestStop)
        return;
    for (const Visit& visit : vehicle.visits) {
        TruePassage& passage = passages_.all[visit.passage];
        passage.stop = passage.stop.value_or(*vehicle.standingSince);
        passage.isSlow = true;
    }
}

void Witness::close(Time now, const Visit& visit)
{
    TruePassage& passage = passages_.all[visit.passage];
    passage.end = now;
    passage.isSlow = passage.isSlow || visit.travelled < rules_.slowSpeed * toSeconds(now - passage.begin);
    passages_.ended.push_back(visit.passage);
}

void Witness::findPostsOver(const Footprint& footprint)
{
    const Vec3& centre = footprint.centre;
    const double halfX = footprint.reach({1, 0, 0}) + rules_.reach;
    const double halfY = footprint.reach({0, 1, 0}) + rules_.reach;
    for (std::int64_t column = squareOf(centre.x - halfX); column <= squareOf(centre.x + halfX); ++column) {
        for (std::int64_t row = squareOf(centre.y - halfY); row <= squareOf(centre.y + halfY); ++row) {
            const auto square = squares_.find(keyOf(column, row));
            if (square == squares_.end())
                continue;
            for (const PostId id : square->second) {
                const Post& post = posts_[id];
                const bool isOnItsFloor = centre.z > post.spot.z - slopeAllowance &&
                                          centre.z < post.spot.z + std::max(post.height - 0.1, 0.1);
                if (isOnItsFloor && isWithin(footprint, post.spot, rules_.reach) &&
                    std::ranges::count(over_, id) == 0)
                    over_.push_back(id);
            }
        }
    }
}

std::optional<double> locatedShare(const Truth& truth, const std::vector<Track>& tracks)
{
    using Place = std::pair<LaneId, double>;
    std::vector<Place> real;
    std::vector<Place> believed;
    double onBoard = 0;
    for (const VehicleState& state : truth.states) {
        if (state.stage != VehicleState::Stage::OnBoard)
            continue;
        ++onBoard;
        if (state.place)
            real.emplace_back(state.place->lane, state.place->along);
    }
    for (const Track& track : tracks)
        believed.emplace_back(track.lane, track.along);
    std::ranges::sort(real);
    std::ranges::sort(believed);

    // On a line, giving each vehicle the first free track in reach pairs as many as can be paired.
    double located = 0;
    auto track = believed.begin();
    for (const auto& [lane, along] : real) {
        track = std::lower_bound(track, believed.end(), Place{lane, along - locatedWithin});
        if (track != believed.end() && *track <= Place{lane, along + locatedWithin}) {
            ++located;
            ++track;
        }
    }
    return onBoard > 0 ? std::optional(located / onBoard) : std::nullopt;
}

} // namespace simwright::cardeck
