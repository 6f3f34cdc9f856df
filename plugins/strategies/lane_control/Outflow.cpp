#include "Outflow.h"

#include <numeric>

namespace simwright::cardeck {

namespace {

using namespace std::chrono_literals;

/// Vehicles from several queues merge in their own order, this many places from the plan's at most.
constexpr std::size_t shuffle = 2;
constexpr Time moment = 1s;
/// From the end of a lane to the door, where a vehicle stops heeling the ship.
constexpr Time wayOut = 12s;

/// The heaviest that a vehicle of this length is likely to be.
double massOf(const Track& track)
{
    constexpr double overload = 1.25;
    double mass = typicalBuild(VehicleClass::Car).massKg;
    for (std::size_t kind = 0; kind < classCount; ++kind) {
        const Build build = typicalBuild(static_cast<VehicleClass>(kind));
        if (build.length <= track.length * overload)
            mass = std::max(mass, build.massKg);
    }
    return mass * overload;
}

/// What was sent to a lane, unless the detector has found more there.
std::vector<double> massesIn(LaneId lane, std::span<const double> sent, const Picture& picture)
{
    std::vector<Track> tracks;
    std::ranges::copy_if(picture.tracks, std::back_inserter(tracks),
                         [&](const Track& track) { return track.lane == lane; });
    std::vector<double> masses(sent.begin(), sent.end());
    if (tracks.size() <= sent.size())
        return masses;
    std::ranges::stable_sort(tracks, std::greater(), &Track::along);
    masses.resize(tracks.size());
    for (std::size_t i = 0; i < tracks.size(); ++i)
        masses[i] = std::max(masses[i], massOf(tracks[i]));
    return masses;
}

} // namespace

Outflow::Outflow(const Site& site, const Rules& rules, LaneId lane, std::span<const double> sent,
                 const Picture& picture)
    : rules_(&rules), lane_(lane), length_(site.lanes[lane].path.length()), tracks_(tracksIn(picture, lane))
{
    const std::vector<double> masses = massesIn(lane, sent, picture);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const std::size_t first = i - std::min(i, shuffle);
        const auto near = std::span(masses).subspan(first, std::min(i + shuffle + 1, masses.size()) - first);
        heelsDeg_.push_back(-heelOf(site, lane, std::ranges::max(near)));
    }
    // With no detector, a lane that should be empty still gets its turn.
    if (masses.empty() && picture.tracks.empty())
        heelsDeg_.push_back(0);
}

double Outflow::sumDeg(std::size_t first, std::size_t end) const
{
    const auto part = std::span(heelsDeg_).subspan(first, end - first);
    return std::accumulate(part.begin(), part.end(), 0.0);
}

void Outflow::callNext(Time now)
{
    ++called_;
    openedAt_ = progressAt_ = now;
}

void Outflow::callRest(Time now)
{
    called_ = heelsDeg_.size();
    openedAt_ = progressAt_ = now;
}

void Outflow::watch(Time now, std::ptrdiff_t tracks)
{
    if (leaving_ > out_ && now - progressAt_ >= wayOut)
        out_ = leaving_;
    if (leaving_ == out_ && tracks < tracks_) {
        const auto fewer = static_cast<std::size_t>(std::exchange(tracks_, tracks) - tracks);
        leaving_ = tracks == 0 ? called_ : std::min(called_, out_ + fewer);
        progressAt_ = now;
    }
    if (called_ > out_ &&
        now - progressAt_ >= rules_->timeFor(length_) + Rules::headway * std::int64_t(called_ - out_))
        out_ = leaving_ = called_;
}

LaneShow Outflow::show(Time now) const
{
    // In the end it stays open, for anyone who was not counted.
    const bool isOpen = called_ == heelsDeg_.size() || (called_ > 0 && now - openedAt_ < moment);
    return isOpen ? LaneShow::Offered : LaneShow::Closed;
}

} // namespace simwright::cardeck
