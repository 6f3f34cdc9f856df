#include "RaceControl.h"

#include <algorithm>

namespace simwright::racing {
namespace {

using namespace std::chrono_literals;

constexpr Time countdown = 1s;
/// The first readings come this long into the countdown.
constexpr Time firstTick = 18ms;
constexpr Time usualTick = 20ms;

/// More laps than any car does in so many ticks, for an engine that knows only laps.
int lapsToOutlast(qint64 ticks, const Track* track)
{
    constexpr double farthestInATick = 3;
    constexpr double shortestLap = 300;
    const double laps =
        static_cast<double>(ticks) * farthestInATick / (track ? track->length() : shortestLap);
    return static_cast<int>(std::min(laps, 1e6)) + 2;
}

Stage stageOf(StartKind kind, Stage inRaces)
{
    switch (kind) {
    case StartKind::Reference:
        return Stage::Race;
    case StartKind::WarmUp:
        return Stage::WarmUp;
    case StartKind::Qualifying:
        return Stage::Qualifying;
    case StartKind::Race:
        break;
    }
    return inRaces;
}

} // namespace

RaceControl::RaceControl(const Programme& programme, std::vector<Bound<Driver>> drivers, Engines engines,
                         std::vector<Observer*> observers, bool sensesAll)
    : programme_(programme),
      drivers_(std::move(drivers)),
      engines_(engines),
      observers_(std::move(observers)),
      sensesAll_(sensesAll),
      schedule_(programme),
      overruled_(drivers_.size())
{
}

RaceControl::~RaceControl()
{
    if (isUnderWay_)
        engine_->abandon();
}

const Bound<Driver>* RaceControl::driverIn(int slot) const
{
    const int car = heat_.carNumbers[slot];
    return car < std::ssize(drivers_) ? &drivers_[car] : nullptr;
}

void RaceControl::setNextRace(int race, bool isAtOnce)
{
    schedule_.setNextRace(race);
    leavesRace_ = isAtOnce && isUnderWay_;
}

Time RaceControl::beginTick()
{
    try {
        if (!isUnderWay_) {
            phase_ = Phase::Started;
            start();
            return firstTick;
        }
        if (leavesRace_) {
            phase_ = Phase::Leaving;
        } else if (gatherActions()) {
            phase_ = Phase::Restarting;
        } else {
            phase_ = Phase::Driven;
            const Time length = engine_->tick(actions_);
            raceTime_ += length;
            return length;
        }
    } catch (const EngineFailure& failure) {
        phase_ = Phase::Failed;
        failure_ = QString::fromUtf8(failure.what());
        cars_ = {};
    }
    return usualTick;
}

void RaceControl::start()
{
    const Start& start = schedule_.current();
    const Race& race = programme_.races[start.race];
    heat_ = {{race.track, race.trackName, race.trackCategory, race.track ? race.track->file : QString(),
              stageOf(start.kind, programme_.stage),
              start.laps > 0 ? start.laps : lapsToOutlast(start.ticks, race.track.get())},
             heat_.number + 1,
             start.race,
             start.kind == StartKind::Race,
             start.cars};
    for (const int car : start.cars) {
        const Competitor& competitor = programme_.cars[car];
        heat_.setup.grid.push_back({competitor.id, {}, competitor.robot, competitor.robotIndex});
    }
    engine_ = start.kind == StartKind::Reference ? engines_.references : engines_.races;
    laps_ = start.laps;
    isUnderWay_ = true;
    raceTime_ = firstTick - countdown;
    actions_.assign(start.cars.size(), {.gear = 0});
    brief(start);
    for (Observer* observer : observers_)
        observer->beginHeat(heat_);
    if (!race.obstacle.isEmpty())
        throw EngineFailure(race.obstacle);
    engine_->start(heat_.setup);
    cars_ = engine_->cars();
    timekeeper_.emplace(cars_, start.laps, start.ticks, programme_.earlyStop);
}

void RaceControl::brief(const Start& start)
{
    isBriefed_ = programme_.races[start.race].obstacle.isEmpty();
    const int cars = static_cast<int>(start.cars.size());
    for (int slot = 0; isBriefed_ && slot < cars; ++slot) {
        const Bound<Driver>* driver = driverIn(slot);
        if (!driver)
            continue;
        const Briefing briefing{heat_.setup.stage,
                                heat_.setup.track,
                                engine_->figures(),
                                driver->id,
                                start.race,
                                start.laps,
                                slot,
                                cars};
        SensorSetup& setup = heat_.setup.grid[slot].sensors;
        setup = driver->call([&](Driver& it) { return it.begin(briefing); });
        if (!std::ranges::all_of(setup.rayAnglesDeg, [](double angle) { return std::isfinite(angle); }))
            driver->reject("a ray angle is not a number");
        if (sensesAll_)
            setup = {setup.rayAnglesDeg};
    }
}

bool RaceControl::gatherActions()
{
    bool restarts = false;
    for (int slot = 0; slot < std::ssize(cars_); ++slot) {
        const Bound<Driver>* driver = driverIn(slot);
        if (!driver || !timekeeper_->isRacing(slot))
            continue;
        Action& action = actions_[slot];
        action = driver->call([&](Driver& it) { return it.drive(cars_[slot].sensors); });
        if (std::optional<Action>& other = overruled_[heat_.carNumbers[slot]])
            action = *std::exchange(other, std::nullopt);
        restarts = restarts || action.restart;
    }
    return restarts;
}

void RaceControl::endTick(Time time)
{
    try {
        if (phase_ == Phase::Failed)
            fail(failure_);
        else if (phase_ == Phase::Restarting)
            abandon(Outcome::Restarted);
        else if (phase_ == Phase::Leaving)
            abandon(Outcome::Unfinished);
        else
            handOut(time);
    } catch (const EngineFailure& failure) {
        fail(QString::fromUtf8(failure.what()));
    }
}

void RaceControl::handOut(Time time)
{
    const std::span<const int> leavers =
        phase_ == Phase::Driven ? timekeeper_->follow(cars_) : std::span<const int>();
    const Moment moment{time, toSeconds(raceTime_), cars_, actions_, timekeeper_->progress()};
    for (Observer* observer : observers_)
        observer->follow(moment);
    for (int slot = 0; slot < std::ssize(cars_); ++slot) {
        if (const Bound<Driver>* driver = driverIn(slot); driver && timekeeper_->isRacing(slot))
            driver->call([&](Driver& it) { it.sense(cars_[slot].sensors); });
    }
    for (const int slot : leavers) {
        if (const Bound<Driver>* driver = driverIn(slot))
            driver->call([&](Driver& it) { it.leave(cars_[slot].sensors); });
        engine_->retire(slot);
    }
    if (timekeeper_->isOver())
        conclude();
}

void RaceControl::conclude()
{
    // With a limit in ticks, robots must not run on to the end of the engine's laps.
    if (laps_ == 0)
        abandon(Outcome::Unfinished);
    else
        close(timekeeper_->close(Outcome::Unfinished, engine_->finish()), Outcome::Finished);
}

void RaceControl::fail(const QString& cause)
{
    for (Observer* observer : observers_)
        observer->heatFailed(heat_, cause);
    abandon(Outcome::Failed);
}

void RaceControl::abandon(Outcome outcome)
{
    engine_->abandon();
    const Result unstarted{outcome, static_cast<int>(actions_.size())};
    close(timekeeper_ ? timekeeper_->close(outcome) : std::vector(actions_.size(), unstarted), outcome);
}

void RaceControl::close(std::vector<Result> results, Outcome cause)
{
    // A restart voids the race of a car that had already finished, too.
    if (cause == Outcome::Restarted) {
        for (Result& result : results)
            result.outcome = cause;
    }
    isUnderWay_ = false;
    cars_ = {};
    timekeeper_.reset();
    std::ranges::fill(overruled_, std::nullopt);
    if (std::exchange(leavesRace_, false))
        schedule_.skipRace();
    else if (cause != Outcome::Restarted)
        schedule_.complete(results);

    for (Observer* observer : observers_)
        observer->endHeat(heat_, results);
    for (int slot = 0; isBriefed_ && slot < std::ssize(results); ++slot) {
        const Bound<Driver>* driver = driverIn(slot);
        if (!driver)
            continue;
        const bool isLast = isStopped_ || !schedule_.hasStartFor(heat_.carNumbers[slot]);
        driver->call([&](Driver& it) { it.end(results[slot], isLast); });
    }
}

void RaceControl::stop()
{
    isStopped_ = true;
    if (isUnderWay_)
        abandon(Outcome::Unfinished);
}

} // namespace simwright::racing
