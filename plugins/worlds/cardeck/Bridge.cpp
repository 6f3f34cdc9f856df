#include "Bridge.h"

namespace simwright::cardeck {

Bridge::Bridge(WorldContext& context, const Site& site, const CheckInList& vehicles, const Watch& watch)
    : site_(site),
      vehicles_(vehicles),
      watch_(watch),
      planners_(context.strategies<Planner>()),
      controllers_(context.strategies<Controller>()),
      voyage_{site, vehicles, plan_, watch.posts()}
{
}

void Bridge::start()
{
    pairLedsWithPosts();
    if (hasPlanner()) {
        plan_ = planners_.front().call([&](Planner& planner) { return planner.plan(site_, vehicles_); });
        check(planners_.front());
    }
    for (const Bound<Controller>& bound : controllers_)
        bound.call([&](Controller& controller) { controller.start(voyage_); });
}

void Bridge::check(const Bound<Planner>& planner) const
{
    List<VehicleId, bool> isPlaced(vehicles_.size());
    List<LaneId, double> used(site_.lanes.size(), -site_.parkingGap);
    for (const auto& [vehicle, laneId] : plan_) {
        if (static_cast<std::size_t>(vehicle) >= vehicles_.size() ||
            static_cast<std::size_t>(laneId) >= site_.lanes.size())
            planner.reject("its plan names a vehicle or a lane that does not exist");
        const Booking& booking = vehicles_[vehicle];
        const Lane& lane = site_.lanes[laneId];
        const auto refuse = [&](const QString& cause) {
            planner.reject(QStringLiteral("its plan puts %1 in %2, %3").arg(booking.id, lane.id, cause));
        };
        used[laneId] += site_.parkingGap + booking.build.length;
        if (isPlaced[vehicle])
            refuse("and has placed it already");
        if (lane.use != LaneUse::Parking)
            refuse("which is not for parking");
        if (!lane.fits(booking))
            refuse("which is too low or too narrow");
        if (!lane.classes.has(booking.kind))
            refuse("which is not for the class " + nameOf(booking.kind));
        if (used[laneId] > lane.path.length() + 1e-6)
            refuse("which is full");
        isPlaced[vehicle] = true;
    }
}

void Bridge::pairLedsWithPosts()
{
    constexpr double beside = 0.8;
    postsBeside_.assign(site_.leds.size(), {});
    standing_.clear();
    for (const PostId id : watch_.posts().ids()) {
        const std::optional<LanePlace>& place = watch_.posts()[id].over;
        if (!place)
            continue;
        for (const LedId led : site_.lanes[place->lane].leds) {
            if (std::abs(site_.leds[led].along - place->along) < beside)
                postsBeside_[led].push_back(id);
        }
    }
}

void Bridge::control(const Situation& situation, SignalBoard& board)
{
    if (situation.picture.standing != standing_) {
        standing_ = situation.picture.standing;
        for (const LedId led : postsBeside_.ids())
            board.setOccupied(led, std::ranges::any_of(postsBeside_[led],
                                                       [&](PostId post) -> bool { return standing_[post]; }));
    }
    for (const Bound<Controller>& bound : controllers_)
        bound.call([&](Controller& controller) { controller.control(situation, board); });
}

void Bridge::finish()
{
    for (const Bound<Controller>& bound : controllers_)
        bound.call([](Controller& controller) { controller.finish(); });
}

} // namespace simwright::cardeck
