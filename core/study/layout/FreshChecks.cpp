#include "core/study/layout/FreshChecks.h"

namespace simwright::study::layout {

const Trial* FreshChecks::next() const
{
    for (const Trial* trial : {baseline(), winner()}) {
        if (trial && !of(trial->choice))
            return trial;
    }
    return nullptr;
}

void FreshChecks::learn(const VariantResult& fresh, bool isPassed)
{
    const Trial* trial = next();
    made_.push_back({*trial, fresh, isPassed});
    if (isPassed)
        return;
    if (trial == baseline())
        leastUniform_ = countOf(trial->choice) + 1;
    else
        least_ = fallbackSize(countOf(trial->choice));
}

const FreshChecks::Check* FreshChecks::of(const Choice& choice) const
{
    const auto found =
        std::ranges::find_if(made_, [&](const Check& check) { return check.trial.choice == choice; });
    return found == made_.end() ? nullptr : &*found;
}

const Trial* FreshChecks::winner() const
{
    const Trial* trial = all_.smallest(least_);
    while (trial && of(trial->choice) && !of(trial->choice)->isPassed)
        trial = all_.smallest(countOf(trial->choice) + 1);
    const Trial* uniform = baseline();
    return trial && (!uniform || countOf(trial->choice) < countOf(uniform->choice)) ? trial : uniform;
}

} // namespace simwright::study::layout
