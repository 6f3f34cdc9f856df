#include "core/study/search/AxisSearch.h"

#include <simwright/Random.h>

#include <algorithm>
#include <cmath>

namespace simwright::study {
namespace {

constexpr std::size_t mostFinalists = 40;
/// Bounds the memory and time that a front takes while the search goes on.
constexpr std::size_t mostLeaders = 400;

} // namespace

AxisSearch::AxisSearch(const Study& study, qint64 usualFreshSeeds)
    : study_(study), freshSeeds_(study.goals.objectives.empty() ? 0 : study.freshSeedCount(usualFreshSeeds))
{
}

QStringList AxisSearch::columns() const
{
    QStringList names;
    for (const Axis& axis : study_.axes)
        names.append(axis.name());
    return names;
}

std::vector<Variant> AxisSearch::probes() const
{
    const auto with = [&](const Axis* varied, std::size_t level) {
        Variant variant;
        for (const Axis& axis : study_.axes)
            axis.applyLevel(&axis == varied ? level : 0, variant);
        return variant;
    };
    std::vector<Variant> variants{with(nullptr, 0)};
    for (const Axis& axis : study_.axes) {
        for (std::size_t level = axis.isRange() ? axis.levels() - 1 : 1; level < axis.levels(); ++level)
            variants.push_back(with(&axis, level));
    }
    return variants;
}

Variant AxisSearch::variantAt(std::span<const double> shares) const
{
    Variant variant;
    for (std::size_t i = 0; i < shares.size(); ++i)
        study_.axes[i].applyShare(shares[i], variant);
    return variant;
}

qint64 AxisSearch::expectedRuns() const
{
    const auto finalists = static_cast<qint64>(std::clamp<std::size_t>(leaders_.size(), 1, mostFinalists));
    return (isExplored_ ? explored_ : expectedVariants()) * std::ssize(study_.seeds) +
           finalists * freshSeeds_;
}

std::optional<Batch> AxisSearch::propose()
{
    if (isExplored_)
        return std::nullopt;
    if (std::optional<Batch> batch = explore())
        return batch;
    isExplored_ = true;
    thinLeaders(mostFinalists);
    if (leaders_.empty() || freshSeeds_ == 0)
        return std::nullopt;
    std::vector<Variant> variants;
    for (const Leader& leader : leaders_)
        variants.push_back(leader.finalist.found.variant);
    return Batch::of(std::move(variants), study_.freshSeeds(freshSeeds_), Stage::Fresh);
}

void AxisSearch::learn(const VariantResult& result)
{
    const Score score = study_.goals.scoreOf(result);
    if (isExplored_) {
        Finalist& finalist = leaders_[checked_++].finalist;
        finalist.fresh = result;
        finalist.isFeasible = finalist.isFeasible && score.isFeasible();
        return;
    }
    ++explored_;
    if (!score.costs.empty() && std::isfinite(score.violation))
        consider(score, result);
    observe(score);
}

void AxisSearch::consider(const Score& score, const VariantResult& result)
{
    const auto isAsGood = [&](const Leader& leader) {
        return leader.score.beats(score) ||
               (leader.score.violation == score.violation && leader.score.costs == score.costs);
    };
    if (std::ranges::any_of(leaders_, isAsGood))
        return;
    std::erase_if(leaders_, [&](const Leader& leader) { return score.beats(leader.score); });
    const auto place = std::ranges::find_if(
        leaders_, [&](const Leader& leader) { return score.costs < leader.score.costs; });
    leaders_.insert(place, {score, {result, std::nullopt, score.isFeasible()}});
    if (leaders_.size() > mostLeaders)
        thinLeaders(mostLeaders / 2);
}

// Keeps the best in each objective, and then always the one that is farthest from those kept.
void AxisSearch::thinLeaders(std::size_t most)
{
    if (leaders_.size() <= most)
        return;
    std::vector<double> widths;
    std::vector<std::size_t> extremes;
    for (std::size_t k = 0; k < study_.goals.objectives.size(); ++k) {
        const auto [low, high] = std::ranges::minmax_element(
            leaders_, {}, [&](const Leader& leader) { return leader.score.costs[k]; });
        widths.push_back(
            std::max(high->score.costs[k] - low->score.costs[k], std::numeric_limits<double>::min()));
        extremes.push_back(low - leaders_.begin());
    }
    constexpr double kept = -1;
    std::vector gaps(leaders_.size(), std::numeric_limits<double>::infinity());
    for (std::size_t round = 0; round < most; ++round) {
        const bool takesExtreme = round < extremes.size() && gaps[extremes[round]] != kept;
        const std::size_t chosen =
            takesExtreme ? extremes[round] : std::ranges::max_element(gaps) - gaps.begin();
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            double gap = 0;
            for (std::size_t k = 0; k < widths.size(); ++k)
                gap += std::abs(leaders_[i].score.costs[k] - leaders_[chosen].score.costs[k]) / widths[k];
            gaps[i] = std::min(gaps[i], gap);
        }
        gaps[chosen] = kept;
    }
    std::vector<Leader> fewer;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i] == kept)
            fewer.push_back(std::move(leaders_[i]));
    }
    leaders_ = std::move(fewer);
}

Conclusion AxisSearch::conclusion() const
{
    Conclusion conclusion{.notes = notes_};
    for (const Leader& leader : leaders_) {
        if (!conclusion.best && leader.finalist.isFeasible)
            conclusion.best = conclusion.front.size();
        conclusion.front.push_back(leader.finalist);
    }
    if (!conclusion.best && !leaders_.empty())
        conclusion.best = 0;
    return conclusion;
}

std::vector<std::vector<float>> latinHypercube(std::size_t count, const std::vector<Axis>& axes, qint64 seed)
{
    std::vector<std::vector<float>> columns;
    for (const Axis& axis : axes) {
        Random random(static_cast<std::uint64_t>(seed), "strips/" + axis.name());
        std::vector<float>& shares = columns.emplace_back(count);
        for (std::size_t i = 0; i < count; ++i) {
            shares[i] =
                static_cast<float>((static_cast<double>(i) + random.uniform()) / static_cast<double>(count));
            std::swap(shares[i], shares[random.below(i + 1)]);
        }
    }
    return columns;
}

Property methodSeedProperty()
{
    return prop::integer("seed", 1, "The same seed gives the same variants.").within(0, 4e9);
}

} // namespace simwright::study
