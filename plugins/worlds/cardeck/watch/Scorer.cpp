#include "Scorer.h"

#include <algorithm>
#include <utility>

namespace simwright::cardeck {
namespace {

using namespace std::chrono_literals;

/// A detector may wait for the next sensor before it reports.
constexpr Time patience = 40s;
/// At the end of a run, a detector has had no fair chance at what is newer than this.
constexpr Time leastChance = 10s;

} // namespace

Scorer::Scorer(const Passages& passages, Report report) : passages_(passages), report_(std::move(report)) {}

void Scorer::add(const Finding& finding, Time now)
{
    if (!passages_.knows(finding.post, finding.pattern))
        return;
    claims_.resize(passages_.all.size());
    const auto pattern = static_cast<std::size_t>(finding.pattern);
    if (const std::optional<std::size_t> index = passageOf(finding)) {
        claims_[*index].times.at(pattern) = now;
    } else {
        ++scores_.at(pattern).falseFindings;
        report_({Mistake::Kind::FalseFinding, finding.begin, finding.post, {finding.pattern}});
    }
}

std::optional<std::size_t> Scorer::passageOf(const Finding& finding) const
{
    const std::vector<std::size_t>& atPost = passages_.byPost[finding.post];
    auto later = std::ranges::upper_bound(atPost, finding.end + passages_.tolerance, {},
                                          [&](std::size_t index) { return passages_.all[index].begin; });
    std::optional<std::size_t> best;
    std::pair bestRank{Time::max(), Time::max()};
    // Two vehicles can be under one post at once, so the search goes on a little beyond one that ended.
    for (int tooEarly = 0; later != atPost.begin() && tooEarly < 3;) {
        const std::size_t index = *--later;
        const TruePassage& passage = passages_.all[index];
        const Time apart = std::max(
            {Time{}, finding.begin - passage.end.value_or(finding.begin), passage.begin - finding.end});
        const std::pair rank{apart, std::chrono::abs(passage.begin - finding.begin)};
        const Claims& claims = claims_[index];
        if (apart > passages_.tolerance) {
            ++tooEarly;
        } else if (!claims.isJudged && !claims.times.at(static_cast<std::size_t>(finding.pattern)) &&
                   rank < bestRank) {
            best = index;
            bestRank = rank;
        }
    }
    return best;
}

void Scorer::settle(Time now)
{
    for (; settled_ < passages_.ended.size(); ++settled_) {
        const std::size_t index = passages_.ended[settled_];
        if (passages_.all[index].end > now - patience)
            return;
        judge(index, now);
    }
}

void Scorer::finish(Time now)
{
    for (std::size_t index = 0; index < passages_.all.size(); ++index)
        judge(index, now);
}

void Scorer::judge(std::size_t index, Time now)
{
    claims_.resize(passages_.all.size());
    if (std::exchange(claims_[index].isJudged, true))
        return;
    const TruePassage& passage = passages_.all[index];
    Mistake missed{Mistake::Kind::Miss, Time::max(), passage.post, {}, passage.label};
    Mistake invented{Mistake::Kind::FalseFinding, passage.begin, passage.post, {}, passage.label};
    const Time lastNews = passage.end.value_or(passage.stop.value_or(now));
    for (const Pattern pattern : allPatterns) {
        Score& score = scores_.at(static_cast<std::size_t>(pattern));
        const std::optional<Time>& claim = claims_[index].times.at(static_cast<std::size_t>(pattern));
        const bool isShown = passage.shows(pattern) && passages_.knows(passage.post, pattern);
        if (claim && isShown) {
            ++score.hits;
            score.latencySum += toSeconds(*claim - passage.onsetOf(pattern));
        } else if (claim) {
            ++score.falseFindings;
            invented.patterns.push_back(pattern);
        } else if (isShown && now - lastNews >= leastChance) {
            ++score.misses;
            missed.patterns.push_back(pattern);
            missed.time = std::min(missed.time, passage.onsetOf(pattern));
        }
    }
    for (const Mistake* mistake : {&missed, &invented}) {
        if (!mistake->patterns.empty())
            report_(*mistake);
    }
}

} // namespace simwright::cardeck
