#include "LoggedTraffic.h"

#include "CheckedDetector.h"

#include <algorithm>
#include <map>

namespace simwright::cardeck {
namespace {

using namespace std::chrono_literals;

/// A detector is run this far into a gap in the log, so that it can finish what it has begun.
constexpr Time lead = 60s;

struct SeenStop {
    PostId post{};
    Time arrival{};
    /// Empty if it was still there when the log ended.
    std::optional<Time> departure;
};

struct SeenVehicle {
    std::vector<Finding> passages;
    std::vector<SeenStop> stops;
};

using Seen = std::map<int, SeenVehicle>;

Seen watchLog(LogFeed& feed, const Bound<Detector>& bound, const Site& site)
{
    CheckedDetector detector(bound, site, feed.posts());
    List<PostId, double> ranges(feed.posts().size());
    Seen seen;
    std::vector<std::pair<int, std::size_t>> standing;
    for (Time now = feed.begin(), lastRead = now; now <= feed.end() + 10 * cycle; now += cycle) {
        if (const Time next = feed.nextTime(); next <= now)
            lastRead = now;
        else if (now - lastRead > lead)
            now = next;
        feed.read(now, ranges);
        for (const Finding& finding : detector.detect({now, Phase::Loading, ranges})) {
            if (finding.track < 1 || !feed.posts()[finding.post].over)
                continue;
            SeenVehicle& vehicle = seen[finding.track];
            if (finding.pattern == Pattern::Length)
                vehicle.passages.push_back(finding);
            if (finding.pattern == Pattern::Stopped) {
                standing.emplace_back(finding.track, vehicle.stops.size());
                vehicle.stops.push_back({finding.post, finding.begin});
            }
        }
        std::erase_if(standing, [&](const std::pair<int, std::size_t>& entry) {
            SeenStop& stop = seen[entry.first].stops[entry.second];
            if (!detector.picture().standing[stop.post])
                stop.departure = now;
            return stop.departure.has_value();
        });
    }
    return seen;
}

/// Of those that the detector knew.
std::optional<double> medianOf(const std::vector<Finding>& passages, double Finding::*measure)
{
    std::vector<double> values;
    for (const Finding& passage : passages) {
        if (passage.*measure > 0)
            values.push_back(passage.*measure);
    }
    std::ranges::sort(values);
    return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
}

VehicleClass classLike(std::optional<double> length, double height)
{
    using enum VehicleClass;
    return std::ranges::min({Car, Van, CarXl, Motorcycle, HighVan, LongLow, LongMedium, Bus, LongHigh}, {},
                            [&](VehicleClass kind) {
                                const Build typical = typicalBuild(kind);
                                return std::abs(std::log(length.value_or(typical.length) / typical.length)) +
                                       2 * std::abs(std::log(height / typical.height));
                            });
}

/// Posts that saw one standstill make one halt, between them.
std::vector<Halt> haltsOf(const SeenVehicle& vehicle, const Posts& posts)
{
    constexpr Time braking = 2s;
    std::vector<Halt> halts;
    Time lastDeparture = Time::min();
    double sharing = 0;
    for (const SeenStop& stop : vehicle.stops) {
        if (!stop.departure)
            continue;
        if (stop.arrival < lastDeparture) {
            Halt& halt = halts.back();
            halt.point = halt.point + (posts[stop.post].spot - halt.point) / ++sharing;
        } else {
            halts.push_back(
                {posts[stop.post].spot, std::max<Time>(*stop.departure - stop.arrival - braking, 1s)});
            sharing = 1;
        }
        lastDeparture = *stop.departure;
    }
    return halts;
}

Journey journeyOf(const SeenVehicle& vehicle, const Posts& posts, const Site& site, const Settings& world)
{
    const Finding first = std::ranges::min(vehicle.passages, {}, &Finding::begin);
    const LanePlace place = posts[first.post].over.value();
    const Lane& lane = site.lanes[place.lane];
    const std::optional<double> length = medianOf(vehicle.passages, &Finding::length);
    const double height = std::max(medianOf(vehicle.passages, &Finding::height).value_or(1.5), 0.5);

    Journey journey{
        .lane = place.lane, .halts = haltsOf(vehicle, posts), .item = joinPath(world.path(), "replay")};
    // A speed that was measured across a stop says nothing of how it drives.
    const auto speed = vehicle.stops.empty() ? medianOf(vehicle.passages, &Finding::speed) : std::nullopt;
    journey.speed = std::clamp(speed.value_or(world.group("drivers").number("speed_mps")), 0.3, 30.0);
    Booking& booking = journey.booking;
    booking.kind = classLike(length, height);
    const Build typical = typicalBuild(booking.kind);
    booking.build = {std::clamp(length.value_or(typical.length), 1.0, 40.0),
                     std::min(typical.width, lane.width), std::min(height, lane.clearance), typical.massKg};
    const double approach = place.along - world.group("scoring").number("reach_m");
    booking.checkIn = first.begin - fromSeconds(approach / journey.speed);
    return journey;
}

} // namespace

std::vector<Journey> trafficIn(LogFeed& feed, const Bound<Detector>& detector, const Site& site,
                               const Settings& world)
{
    std::vector<Journey> journeys;
    for (const auto& [track, vehicle] : watchLog(feed, detector, site)) {
        // What passed before the run began is left out.
        if (!vehicle.passages.empty() && vehicle.passages.front().end >= Time{})
            journeys.push_back(journeyOf(vehicle, feed.posts(), site, world));
    }
    std::ranges::stable_sort(journeys, {}, [](const Journey& journey) { return journey.booking.checkIn; });
    int number = 0;
    for (Journey& journey : journeys) {
        journey.booking.id = QStringLiteral("logged-%1").arg(++number);
        journey.booking.checkIn = std::max(journey.booking.checkIn, Time{});
    }
    return journeys;
}

} // namespace simwright::cardeck
