#include "Unloading.h"

namespace simwright::cardeck {

namespace {

using namespace std::chrono_literals;

/// Vehicles from several queues merge in their own order, this many places from the plan's at most.
constexpr std::size_t shuffle = 3;
/// A wave has left once its tracks are gone and the heel has been this still for this long.
constexpr double stillDeg = 0.02;
constexpr Time stillTime = 10s;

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
std::vector<double> massesIn(LaneId lane, const std::vector<double>& sent, const Picture& picture)
{
    std::vector<Track> tracks;
    std::ranges::copy_if(picture.tracks, std::back_inserter(tracks),
                         [&](const Track& track) { return track.lane == lane; });
    if (tracks.size() <= sent.size())
        return sent;
    std::ranges::stable_sort(tracks, std::greater(), &Track::along);
    std::vector<double> masses = sent;
    masses.resize(tracks.size());
    for (std::size_t i = 0; i < tracks.size(); ++i)
        masses[i] = std::max(masses[i], massOf(tracks[i]));
    return masses;
}

} // namespace

Unloading::Unloading(const Site& site, const Rules& rules, Board& board,
                     const List<LaneId, std::vector<double>>& cargo, const Picture& picture)
    : site_(site), rules_(rules), board_(board)
{
    for (const LaneId lane : site.lanes.ids()) {
        if (site.lanes[lane].use != LaneUse::Parking)
            continue;
        const std::vector<double> masses = massesIn(lane, cargo[lane], picture);
        Stock& stock = stocks_.emplace_back();
        stock.lane = lane;
        for (std::size_t i = 0; i < masses.size(); ++i) {
            const std::size_t first = i - std::min(i, shuffle);
            const auto near =
                std::span(masses).subspan(first, std::min(i + shuffle + 1, masses.size()) - first);
            stock.heelsDeg.push_back(-heelOf(site, lane, std::ranges::max(near)));
        }
    }
}

void Unloading::control(const Situation& situation, Signals& signalling)
{
    if (stage_ == Stage::Between)
        chooseWave(situation.heelDeg, signalling);
    else if (stage_ == Stage::MovingRamps)
        openWave(situation, signalling);
    else
        watchWave(situation, signalling);
}

std::vector<Unloading::Stock*> Unloading::freeToLeave()
{
    std::vector<Stock*> left;
    for (Stock& stock : stocks_) {
        if (!stock.isCleared)
            left.push_back(&stock);
    }
    // A ramp comes down only when it is in nobody's way.
    std::vector<Stock*> free;
    std::ranges::copy_if(left, std::back_inserter(free), [&](const Stock* stock) {
        const std::vector<LaneId>& ramps = site_.lanes[stock->lane].exitVia;
        return std::ranges::none_of(left, [&](const Stock* other) {
            return std::ranges::find_first_of(ramps, site_.lanes[other->lane].exitBlockedBy) != ramps.end();
        });
    });
    if (free.empty() && !left.empty())
        free.push_back(left.front());
    return free;
}

void Unloading::chooseWave(double heelDeg, Signals& signalling)
{
    const std::vector<Stock*> free = freeToLeave();
    if (free.empty())
        return;

    // One from each lane in turn, since lanes set off side by side.
    double low = heelDeg;
    double high = heelDeg;
    for (bool isGrowing = true; std::exchange(isGrowing, false);) {
        for (Stock* stock : free) {
            if (stock->gone + stock->going == stock->heelsDeg.size()) {
                stock->isInWave = true;
                continue;
            }
            const double change = stock->heelsDeg[stock->gone + stock->going];
            if (change < 0 ? low + change < -rules_.maxHeelDeg : high + change > rules_.maxHeelDeg)
                continue;
            (change < 0 ? low : high) += change;
            ++stock->going;
            stock->isInWave = isGrowing = true;
        }
    }
    if (std::ranges::none_of(free, &Stock::isInWave)) {
        Stock* leastBad = std::ranges::min(
            free, {}, [&](const Stock* stock) { return std::abs(heelDeg + stock->heelsDeg[stock->gone]); });
        leastBad->going = 1;
        leastBad->isInWave = true;
    }

    for (const Stock* stock : free) {
        if (stock->isInWave)
            board_.moveRamps(signalling, site_.lanes[stock->lane].exitVia,
                             site_.lanes[stock->lane].exitBlockedBy);
    }
    stage_ = Stage::MovingRamps;
}

void Unloading::openWave(const Situation& situation, Signals& signalling)
{
    const auto waits = [&](const Stock& stock) {
        const Lane& lane = site_.lanes[stock.lane];
        return stock.isInWave && !board_.areRampsInPlace(signalling, lane.exitVia, lane.exitBlockedBy);
    };
    if (std::ranges::any_of(stocks_, waits))
        return;

    double farthest = 0;
    std::size_t vehicles = 0;
    for (Stock& stock : stocks_) {
        if (!stock.isInWave)
            continue;
        double length = site_.lanes[stock.lane].path.length();
        for (const LaneId ramp : site_.lanes[stock.lane].exitVia) {
            length += site_.lanes[ramp].path.length();
            board_.show(signalling, ramp, LaneShow::Offered);
        }
        board_.show(signalling, stock.lane, LaneShow::Offered);
        stock.tracksBefore = tracksIn(situation.picture, stock.lane);
        farthest = std::max(farthest, length);
        vehicles += stock.going;
    }
    openedAt_ = busyAt_ = situation.now;
    deadline_ = situation.now + rules_.setOffInterval * vehicles + rules_.timeFor(farthest);
    stage_ = Stage::Driving;
}

void Unloading::watchWave(const Situation& situation, Signals& signalling)
{
    bool isBusy = std::abs(situation.heelDeg - busyHeelDeg_) > stillDeg;
    for (const Stock& stock : stocks_) {
        if (stock.going == 0)
            continue;
        // Halfway between the last of the wave and the next. A lane's last wave leaves it open for strays.
        const Time closing = openedAt_ + rules_.setOffInterval * (2 * stock.going - 1) / 2;
        if (situation.now >= closing && stock.gone + stock.going < stock.heelsDeg.size())
            board_.show(signalling, stock.lane, LaneShow::Closed);
        const std::ptrdiff_t staying = stock.tracksBefore - static_cast<std::ptrdiff_t>(stock.going);
        isBusy = isBusy || situation.now <= closing || stock.tracksBefore == 0 ||
                 tracksIn(situation.picture, stock.lane) > std::max<std::ptrdiff_t>(staying, 0);
    }
    if (isBusy) {
        busyAt_ = situation.now;
        busyHeelDeg_ = situation.heelDeg;
    }
    if (situation.now - busyAt_ < stillTime && situation.now < deadline_)
        return;

    for (Stock& stock : stocks_) {
        if (!std::exchange(stock.isInWave, false))
            continue;
        const std::size_t going = std::exchange(stock.going, 0);
        // Fewer set off if the way out was jammed. A track that never leaves must not hold the lane for ever.
        const std::ptrdiff_t left = stock.tracksBefore - tracksIn(situation.picture, stock.lane);
        const bool isLast = stock.gone + going == stock.heelsDeg.size();
        stock.gone += left > 0 && !isLast ? std::min(going, static_cast<std::size_t>(left)) : going;
        stock.isCleared = isLast;
    }
    stage_ = Stage::Between;
}

} // namespace simwright::cardeck
