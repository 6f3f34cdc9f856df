#include "Ledger.h"

namespace simwright::racing {
namespace {

/// Races and laps beyond these are in the tables alone.
constexpr std::size_t mostRacesAsMetrics = 100;
constexpr std::size_t mostLapsAsMetrics = 100;

/// Of a robot that was not observed, TORCS reports only the total and the best lap.
bool hasTimedLaps(const Result& result)
{
    return result.ticks > 0;
}

std::vector<TableColumn> columnsAfterHeat(const std::vector<TableColumn>& more,
                                          const QStringList& figures = {})
{
    std::vector<TableColumn> columns = {
        {"start"}, {"race"}, {"track", true}, {"session", true}, {"car", true}};
    columns.insert(columns.end(), more.begin(), more.end());
    for (const QString& name : figures)
        columns.push_back({name});
    return columns;
}

} // namespace

QString sessionName(const Heat& heat)
{
    if (heat.isScored)
        return "race";
    if (heat.setup.stage == Stage::Race)
        return "reference";
    return heat.setup.stage == Stage::WarmUp ? "warm-up" : "qualifying";
}

QString outcomeName(Outcome outcome)
{
    constexpr std::array names = {"finished", "stopped", "removed", "restarted", "failed", "unfinished"};
    return names.at(static_cast<std::size_t>(outcome));
}

Ledger::Ledger(const Programme& programme, const Settings& fitness, RunContext& context)
    : programme_(programme),
      fitness_(fitness),
      context_(context),
      results_(context.addTable(
          "results", columnsAfterHeat({{"grid_slot"}, {"outcome", true}}, Tally::names() << "fitness"))),
      laps_(context.addTable("laps", columnsAfterHeat({{"lap"}, {"time_s"}}))),
      accounts_(programme.cars.size())
{
}

void Ledger::heatFailed(const Heat& /*heat*/, const QString& /*cause*/)
{
    ++failedRaces_;
}

void Ledger::endHeat(const Heat& heat, std::span<const Result> results)
{
    const bool isVoid = results.front().outcome == Outcome::Restarted;
    restarts_ += isVoid ? 1 : 0;
    scoredRaces_ += heat.isScored && !isVoid ? 1 : 0;
    const int lapsDue = programme_.races[heat.race].ticks > 0 && heat.isScored ? 0 : heat.setup.laps;
    for (int slot = 0; slot < std::ssize(results); ++slot) {
        const Result& result = results[slot];
        Tally tally;
        tally.add(result, lapsDue);
        addRows(heat, slot, result, tally);

        const int car = heat.carNumbers[slot];
        const bool isReference = programme_.cars[car].isReference;
        if (isVoid || !(heat.isScored || isReference))
            continue;
        Account& account = accounts_[car];
        if (account.total.isEmpty() && hasTimedLaps(result))
            account.firstLaps = result.lapTimes;
        account.total.add(result, lapsDue);
        if (account.races.size() < mostRacesAsMetrics)
            account.races.push_back(tally);

        if (result.outcome != Outcome::Finished || std::ssize(result.lapTimes) != lapsDue)
            continue;
        if (isReference) {
            double& best = referenceTimes_.try_emplace(heat.race, result.totalTime).first->second;
            best = std::min(best, result.totalTime);
        } else if (const auto reference = referenceTimes_.find(heat.race);
                   reference != referenceTimes_.end()) {
            account.comparedTime += result.totalTime;
            account.referenceTime += reference->second;
        }
    }
}

void Ledger::addRows(const Heat& heat, int slot, const Result& result, const Tally& tally)
{
    const Entrant& entrant = heat.setup.grid[slot];
    const std::vector<Cell> lead = {static_cast<double>(heat.number), heat.race + 1.0, heat.setup.trackName,
                                    sessionName(heat), entrant.id};
    std::vector<Cell> row = lead;
    row.insert(row.end(), {slot + 1.0, outcomeName(result.outcome)});
    for (const double figure : tally.figures())
        row.emplace_back(figure);
    row.emplace_back(fitness_.of(tally));
    context_.addRow(results_, row);

    for (int lap = 0; hasTimedLaps(result) && lap < std::ssize(result.lapTimes); ++lap) {
        row = lead;
        row.insert(row.end(), {lap + 1.0, result.lapTimes[lap]});
        context_.addRow(laps_, row);
    }
}

void Ledger::report(const QString& prefix, const Tally& tally)
{
    const QStringList names = Tally::names();
    const std::vector<double> figures = tally.figures();
    for (int i = 0; i < names.size(); ++i) {
        if (isValue(figures[i]))
            context_.setMetric(prefix + names[i], figures[i]);
    }
    context_.setMetric(prefix + "fitness", fitness_.of(tally));
}

void Ledger::finish()
{
    if (const auto& track = programme_.races[programme_.firstRace].track)
        context_.setMetric("track_length_m", track->length());
    context_.setMetric("race_set_size", static_cast<double>(programme_.races.size()));
    context_.setMetric("races", scoredRaces_);
    context_.setMetric("failed_races", failedRaces_);
    context_.setMetric("restarts", restarts_);
    for (std::size_t car = 0; car < accounts_.size(); ++car) {
        const Account& account = accounts_[car];
        const QString prefix = programme_.cars[car].id + '.';
        if (account.total.isEmpty())
            continue;
        report(prefix, account.total);
        if (account.referenceTime > 0)
            context_.setMetric(prefix + "reference_ratio", account.comparedTime / account.referenceTime);
        if (account.races.size() == 1) {
            for (std::size_t lap = 0; lap < std::min(account.firstLaps.size(), mostLapsAsMetrics); ++lap)
                context_.setMetric(prefix + QStringLiteral("lap%1_s").arg(lap + 1), account.firstLaps[lap]);
            continue;
        }
        for (std::size_t race = 0; race < account.races.size(); ++race)
            report(prefix + QStringLiteral("race%1.").arg(race + 1), account.races[race]);
    }
}

} // namespace simwright::racing
