#pragma once

#include "racing/harness/RaceControl.h"

#include <map>

// The harness on an engine whose results are known in closed form.
namespace simwright::racing {

/// Cars go round a lap of 100 m at 100 m/s times their throttle, from the start signal and the line.
class ToyEngine final : public Engine {
public:
    void start(const RaceSetup& setup) override;
    Time tick(std::span<const Action> actions) override;
    std::span<const CarState> cars() const override { return cars_; }
    void retire(int car) override { retired.append(grid_[car].id); }
    std::vector<OfficialResult> finish() override;
    void abandon() noexcept override { ++abandoned; }

    /// The start, from 1, that fails, and in which tick. Tick 0 is `start` itself.
    int failingStart = 0;
    int failingTick = 0;
    /// The lap time of each robot, by id.
    std::map<QString, double> robotLaps;

    /// "track:car1,car2" for each start.
    QStringList starts;
    QStringList retired;
    int abandoned = 0;

private:
    std::vector<Entrant> grid_;
    std::vector<CarState> cars_;
    std::vector<int> lapStartTicks_;
    int laps_ = 0;
    int ticks_ = 0;
};

class ScriptedDriver final : public Driver {
public:
    SensorSetup begin(const Briefing& briefing) override;
    void sense(const Sensors& /*sensors*/) override { calls += 's'; }
    Action drive(const Sensors& sensors) override;
    void leave(const Sensors& /*last*/) override { calls += 'l'; }
    void end(const Result& result, bool isLast) override;

    std::function<Action(const Sensors&)> law;
    SensorSetup setup;
    /// A letter a call: begin, sense, drive, leave, end, and E for the last end.
    QString calls;
    std::vector<Briefing> briefings;
    std::vector<Result> results;
};

class Paddock : public Observer {
public:
    /// Drivers car1, car2 and on, at these throttles, for one race of two laps on "a".
    explicit Paddock(const std::vector<double>& throttles);

    /// `between` comes before each tick, as a command would.
    void run(const std::function<void(RaceControl&, int tick)>& between = {});

    void heatFailed(const Heat& /*heat*/, const QString& cause) override { failures.append(cause); }
    void endHeat(const Heat& /*heat*/, std::span<const Result> all) override
    {
        heats.emplace_back(all.begin(), all.end());
    }

    Programme programme;
    ToyEngine engine;
    ToyEngine referenceEngine;
    std::vector<ScriptedDriver> drivers;
    std::vector<std::vector<Result>> heats;
    QStringList failures;
};

Race raceOn(const QString& track, int laps = 2, qint64 ticks = 0);

} // namespace simwright::racing
