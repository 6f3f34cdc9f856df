#pragma once

#include "Tally.h"
#include "racing/engine/Observer.h"
#include "racing/harness/Programme.h"

#include <map>

namespace simwright::racing {

/// The tables "results" and "laps", and the metrics.
class Ledger final : public Observer {
public:
    Ledger(const Programme& programme, const Settings& fitness, RunContext& context);

    void heatFailed(const Heat& heat, const QString& cause) override;
    void endHeat(const Heat& heat, std::span<const Result> results) override;
    void finish() override;

private:
    struct Account {
        Tally total;
        /// Of the first scored races, each by itself.
        std::vector<Tally> races;
        std::vector<double> firstLaps;
        /// Summed over the races that both it and a reference robot finished.
        double comparedTime = 0;
        double referenceTime = 0;
    };

    void addRows(const Heat& heat, int slot, const Result& result, const Tally& tally);
    void report(const QString& prefix, const Tally& tally);

    const Programme& programme_;
    Fitness fitness_;
    RunContext& context_;
    TableId results_;
    TableId laps_;
    /// By car.
    std::vector<Account> accounts_;
    /// The best reference robot's time, by race.
    std::map<int, double> referenceTimes_;
    int scoredRaces_ = 0;
    int failedRaces_ = 0;
    int restarts_ = 0;
};

/// "race", "warm-up", "qualifying" or "reference".
QString sessionName(const Heat& heat);
/// "finished", "stopped" and so on.
QString outcomeName(Outcome outcome);

} // namespace simwright::racing
