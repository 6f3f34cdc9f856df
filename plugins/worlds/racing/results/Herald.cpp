#include "Herald.h"

#include "Ledger.h"

namespace simwright::racing {
namespace {

constexpr int mostFailuresNamed = 10;

QString titleOf(const Heat& heat)
{
    QString title = QStringLiteral("race %1").arg(heat.race + 1);
    if (!heat.setup.trackName.isEmpty())
        title += " on " + heat.setup.trackName;
    if (!heat.isScored)
        title += QStringLiteral(", %1 of %2").arg(sessionName(heat), heat.setup.grid.front().id);
    return title;
}

QString itemOf(const Entrant& entrant)
{
    return Competitor{entrant.id, entrant.robot}.item();
}

} // namespace

void Herald::beginHeat(const Heat& heat)
{
    heat_ = &heat;
    time_ = context_.now();
    told_.assign(heat.setup.grid.size(), {});
    context_.event(time_, "start", "world", titleOf(heat));
}

void Herald::follow(const Moment& moment)
{
    time_ = moment.time;
    for (std::size_t slot = 0; slot < told_.size(); ++slot) {
        const Result& result = moment.progress[slot].result;
        if (result.lapTimes.size() > told_[slot].laps) {
            const Entrant& entrant = heat_->setup.grid[slot];
            context_.event(time_, "lap", itemOf(entrant),
                           entrant.id + QStringLiteral(": lap %1 in %2 s")
                                            .arg(++told_[slot].laps)
                                            .arg(result.lapTimes.back(), 0, 'f', 3));
        }
        if (result.outcome != Outcome::Unfinished)
            announce(slot, result);
    }
}

void Herald::announce(std::size_t slot, const Result& result)
{
    if (std::exchange(told_[slot].isOut, true))
        return;
    const Entrant& entrant = heat_->setup.grid[slot];
    QString text = entrant.id + QStringLiteral(" after %1 s").arg(result.totalTime, 0, 'f', 3);
    if (told_.size() > 1)
        text += QStringLiteral(", in position %1").arg(result.position);
    context_.event(time_, outcomeName(result.outcome), itemOf(entrant), text);
}

void Herald::heatFailed(const Heat& heat, const QString& cause)
{
    const QString text = titleOf(heat) + ": " + cause;
    context_.event(time_, "failed", "world", text);
    if (failures_.size() < mostFailuresNamed && !failures_.contains(text))
        failures_.append(text);
}

void Herald::endHeat(const Heat& /*heat*/, std::span<const Result> results)
{
    for (std::size_t slot = 0; slot < results.size(); ++slot) {
        if (results[slot].outcome != Outcome::Failed)
            announce(slot, results[slot]);
    }
}

void Herald::finish()
{
    for (const QString& failure : std::as_const(failures_))
        context_.fail(failure);
}

} // namespace simwright::racing
