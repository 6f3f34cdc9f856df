#include "Schedule.h"

#include <algorithm>

namespace simwright::racing {

Schedule::Schedule(const Programme& programme) : programme_(programme), nextRace_(programme.firstRace)
{
    for (int car = 0; car < std::ssize(programme.cars); ++car) {
        if (!programme.cars[car].isReference)
            field_.push_back(car);
    }
}

const Start& Schedule::current()
{
    if (starts_.empty())
        planRace();
    return starts_.front();
}

void Schedule::planRace()
{
    const int index = nextRace_;
    const Race& race = programme_.races[index];
    nextRace_ = (index + 1) % static_cast<int>(programme_.races.size());
    ++racesBegun_;
    qualifyingTimes_.assign(programme_.cars.size(), std::numeric_limits<double>::infinity());

    const bool canRun = race.obstacle.isEmpty();
    if (canRun && race.laps > 0 && referenced_.insert(index).second) {
        for (int car = 0; car < std::ssize(programme_.cars); ++car) {
            if (programme_.cars[car].isReference)
                starts_.push_back({StartKind::Reference, index, {car}, race.laps});
        }
    }
    for (const int car : field_) {
        if (canRun && programme_.warmUpLaps > 0 && !programme_.cars[car].isRobot())
            starts_.push_back({StartKind::WarmUp, index, {car}, programme_.warmUpLaps});
    }
    for (const int car : field_) {
        if (canRun && programme_.qualifyingLaps > 0)
            starts_.push_back({StartKind::Qualifying, index, {car}, programme_.qualifyingLaps});
    }
    const bool rotates = canRun && programme_.rotation == GridRotation::EverySlot;
    starts_.insert(starts_.end(), rotates ? field_.size() : 1,
                   {StartKind::Race, index, field_, race.laps, race.ticks});
    orderGrids();
}

void Schedule::orderGrids()
{
    std::vector<int> order = field_;
    std::ranges::stable_sort(order, {}, [this](int car) { return qualifyingTimes_[car]; });
    qint64 turns = programme_.rotation == GridRotation::EachRace ? racesBegun_ - 1 : 0;
    for (Start& start : starts_) {
        if (start.kind == StartKind::Race)
            std::ranges::rotate_copy(order, order.begin() + turns++ % std::ssize(order), start.cars.begin());
    }
}

void Schedule::complete(std::span<const Result> results)
{
    const Start done = std::move(starts_.front());
    starts_.pop_front();
    if (done.kind == StartKind::Qualifying && !results.front().lapTimes.empty()) {
        qualifyingTimes_[done.cars.front()] = std::ranges::min(results.front().lapTimes);
        orderGrids();
    }
}

bool Schedule::hasStartFor(int car) const
{
    return racesBegun_ < programme_.raceCount || std::ranges::any_of(starts_, [car](const Start& start) {
               return std::ranges::find(start.cars, car) != start.cars.end();
           });
}

} // namespace simwright::racing
