#include "Timekeeper.h"

#include <algorithm>
#include <numeric>

namespace simwright::racing {

Timekeeper::Timekeeper(std::span<const CarState> cars, int laps, qint64 ticks, const EarlyStop& earlyStop)
    : laps_(laps), ticks_(ticks), earlyStop_(earlyStop)
{
    for (const CarState& car : cars) {
        const Sensors& sensors = car.sensors;
        watches_.push_back({car.isObserved, car.isObserved, sensors.curLapTime, sensors.lastLapTime, 0,
                            sensors.fuel, sensors.distFromStart, sensors.distRaced});
        progress_.push_back({{.position = static_cast<int>(watches_.size())}, car.isObserved});
        racing_ += car.isObserved ? 1 : 0;
    }
}

std::span<const int> Timekeeper::follow(std::span<const CarState> cars)
{
    for (const int car : leavers_)
        progress_[car].isRunning = false;
    leavers_.clear();
    for (int car = 0; car < std::ssize(cars); ++car) {
        Watch& watch = watches_[car];
        if (!watch.isRacing)
            continue;
        Result& result = progress_[car].result;
        note(cars[car], watch, result);
        if (const std::optional<Outcome> outcome = verdict(cars[car], watch, result)) {
            result.outcome = *outcome;
            watch.isRacing = false;
            --racing_;
            leavers_.push_back(car);
        }
    }
    return leavers_;
}

void Timekeeper::note(const CarState& car, Watch& watch, Result& result) const
{
    const Sensors& sensors = car.sensors;
    // Two laps may take the same time, so it is the lap's clock that tells. At the flag it may just stop.
    const bool isNewLap = (sensors.curLapTime < watch.curLapTime && sensors.lastLapTime > 0) ||
                          (car.status == CarStatus::Finished && sensors.lastLapTime != watch.lastLapTime);
    if (isNewLap) {
        result.lapTimes.push_back(sensors.lastLapTime);
        watch.lapsTime += sensors.lastLapTime;
    }
    watch.curLapTime = sensors.curLapTime;
    watch.lastLapTime = sensors.lastLapTime;

    result.totalTime = watch.lapsTime + (isNewLap ? 0 : std::max(sensors.curLapTime, 0.0));
    result.position = sensors.racePos;
    result.distance = sensors.distRaced;
    result.damage = sensors.damage;
    result.fuelUsed = watch.startFuel - sensors.fuel;
    result.topSpeed = std::max(result.topSpeed, sensors.speedX);
    ++result.ticks;
    result.offTrackTicks += sensors.isOffTrack() ? 1 : 0;
}

std::optional<Outcome> Timekeeper::verdict(const CarState& car, Watch& watch, const Result& result) const
{
    if (car.status == CarStatus::Finished || (laps_ > 0 && std::ssize(result.lapTimes) >= laps_))
        return Outcome::Finished;
    if (car.status == CarStatus::Removed)
        return Outcome::Removed;
    if (result.ticks == ticks_)
        return Outcome::Finished;
    if (earlyStop_.ticks > 0 && result.ticks % earlyStop_.ticks == 0 &&
        result.distance - std::exchange(watch.checkedDistance, result.distance) < earlyStop_.distance)
        return Outcome::Stopped;
    return std::nullopt;
}

std::vector<Result> Timekeeper::close(Outcome outcome, std::span<const OfficialResult> official) const
{
    std::vector<Result> results;
    for (std::size_t car = 0; car < progress_.size(); ++car) {
        results.push_back(progress_[car].result);
        if (watches_[car].isRacing || !watches_[car].isObserved)
            results.back().outcome = outcome;
    }
    adopt(official, results);
    // Of a robot that was neither seen nor reported, only the engine's own positions tell.
    if (!official.empty() || std::ranges::all_of(watches_, &Watch::isObserved))
        rank(results);
    return results;
}

void Timekeeper::adopt(std::span<const OfficialResult> official, std::vector<Result>& results) const
{
    double flagTime = std::numeric_limits<double>::infinity();
    for (const OfficialResult& entry : official) {
        if (entry.laps >= laps_)
            flagTime = std::min(flagTime, entry.totalTime);
    }
    for (const OfficialResult& entry : official) {
        Result& result = results.at(entry.car);
        const Watch& watch = watches_[entry.car];
        const int laps = std::min(entry.laps, laps_);
        if (!watch.isObserved) {
            // A lapped car is flagged off after the winner.
            result.outcome = laps > 0 && entry.totalTime >= flagTime ? Outcome::Finished : Outcome::Removed;
            result.totalTime = entry.totalTime;
            result.damage = entry.damage;
            result.topSpeed = entry.topSpeed;
            // Only the best lap and the total are known, so the other laps share the rest.
            const bool hasBest = entry.bestLap > 0 && laps > 1;
            for (int lap = hasBest ? 1 : 0; lap < laps; ++lap)
                result.lapTimes.push_back(hasBest ? (entry.totalTime - entry.bestLap) / (laps - 1)
                                                  : entry.totalTime / laps);
            if (hasBest)
                result.lapTimes.push_back(entry.bestLap);
        } else if (result.outcome != Outcome::Stopped && laps == std::ssize(result.lapTimes) + 1) {
            result.lapTimes.push_back(entry.totalTime - watch.lapsTime);
            result.totalTime = entry.totalTime;
            if (laps == laps_)
                result.outcome = Outcome::Finished;
        }
    }
}

void Timekeeper::rank(std::vector<Result>& results) const
{
    const auto standing = [&](int car) {
        const Result& result = results[car];
        const bool tookTheFlag = laps_ > 0 && result.outcome == Outcome::Finished;
        return std::tuple(result.lapTimes.size(), tookTheFlag,
                          tookTheFlag ? -result.totalTime : watches_[car].startStation + result.distance);
    };
    std::vector<int> order(results.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::ranges::greater(), standing);
    for (int place = 0; place < std::ssize(order); ++place)
        results[order[place]].position = place + 1;
}

} // namespace simwright::racing
