#include "core/study/layout/Ledger.h"

namespace simwright::study::layout {

void Leaders::offer(const Trial& trial)
{
    const auto [leader, isFirst] = bySize_.try_emplace(countOf(trial.choice), trial);
    if (!isFirst && trial.verdict.beats(leader->second.verdict))
        leader->second = trial;
}

const Trial* Leaders::smallest(std::size_t least) const
{
    const auto found = std::find_if(bySize_.lower_bound(least), bySize_.end(),
                                    [](const auto& entry) { return entry.second.verdict.meetsGoal(); });
    return found == bySize_.end() ? nullptr : &found->second;
}

void Ledger::add(const Trial& trial)
{
    verdicts_.emplace(trial.choice, trial.verdict);
    leaders_.offer(trial);
}

Verdict Ledger::verdictOf(const Choice& choice) const
{
    const auto found = verdicts_.find(choice);
    return found == verdicts_.end() ? Verdict() : found->second;
}

} // namespace simwright::study::layout
