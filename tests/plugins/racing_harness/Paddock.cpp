#include "Paddock.h"

namespace simwright::racing {
namespace {

constexpr double lapLength = 100;
constexpr double tickSeconds = 0.02;

} // namespace

void ToyEngine::start(const RaceSetup& setup)
{
    grid_ = setup.grid;
    laps_ = setup.laps;
    ticks_ = 0;
    cars_.clear();
    lapStartTicks_.assign(grid_.size(), 0);
    QStringList ids;
    for (const Entrant& entrant : grid_) {
        ids.append(entrant.id);
        cars_.push_back({.sensors = {.fuel = 50}, .isObserved = !entrant.isRobot()});
    }
    starts.append(setup.trackName + ':' + ids.join(','));
    if (starts.size() == failingStart && failingTick == 0)
        throw EngineFailure("it would not start");
}

Time ToyEngine::tick(std::span<const Action> actions)
{
    if (++ticks_ == failingTick && starts.size() == failingStart)
        throw EngineFailure("it crashed");
    for (std::size_t car = 0; car < cars_.size(); ++car) {
        Sensors& sensors = cars_[car].sensors;
        const double lapsBefore = std::floor(sensors.distRaced / lapLength);
        sensors.speedX = actions[car].accel * 360;
        sensors.distRaced += actions[car].accel * 2;
        sensors.trackPos = actions[car].steer * 2;
        sensors.damage += actions[car].brake * 1000;
        sensors.fuel -= 0.01;
        if (std::floor(sensors.distRaced / lapLength) > lapsBefore)
            sensors.lastLapTime = (ticks_ - std::exchange(lapStartTicks_[car], ticks_)) * tickSeconds;
        sensors.curLapTime = (ticks_ - lapStartTicks_[car]) * tickSeconds;
        if (sensors.damage > 10'000)
            cars_[car].status = CarStatus::Removed;
    }
    return fromSeconds(tickSeconds);
}

std::vector<OfficialResult> ToyEngine::finish()
{
    std::vector<OfficialResult> results;
    for (int car = 0; car < std::ssize(grid_); ++car) {
        if (const auto lap = robotLaps.find(grid_[car].id); lap != robotLaps.end())
            results.push_back({car, laps_, laps_ * lap->second, lap->second});
    }
    return results;
}

SensorSetup ScriptedDriver::begin(const Briefing& briefing)
{
    calls += 'b';
    briefings.push_back(briefing);
    return setup;
}

Action ScriptedDriver::drive(const Sensors& sensors)
{
    calls += 'd';
    return law(sensors);
}

void ScriptedDriver::end(const Result& result, bool isLast)
{
    calls += isLast ? 'E' : 'e';
    results.push_back(result);
}

Race raceOn(const QString& track, int laps, qint64 ticks)
{
    return {.trackName = track, .laps = laps, .ticks = ticks};
}

Paddock::Paddock(const std::vector<double>& throttles)
{
    programme.races = {raceOn("a")};
    for (const double throttle : throttles) {
        drivers.emplace_back().law = [throttle](const Sensors&) { return Action{.accel = throttle}; };
        programme.cars.push_back({QStringLiteral("car%1").arg(drivers.size())});
    }
}

void Paddock::run(const std::function<void(RaceControl&, int)>& between)
{
    std::vector<Bound<Driver>> bound;
    for (std::size_t car = 0; car < drivers.size(); ++car)
        bound.push_back({programme.cars[car].id, "scripted", &drivers[car]});
    RaceControl control(programme, bound, {&engine, &referenceEngine}, {this});
    Time now{};
    for (int tick = 0; !control.isOver(); ++tick) {
        if (tick > 100'000)
            throw std::runtime_error("the races do not end");
        if (between)
            between(control, tick);
        now += control.beginTick();
        control.endTick(now);
    }
}

} // namespace simwright::racing
