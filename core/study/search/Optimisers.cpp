#include "core/study/search/Optimisers.h"

#include "core/scenario/Json.h"
#include "core/study/search/AxisSearch.h"
#include "core/study/search/Evolution.h"

#include <algorithm>
#include <cmath>

namespace simwright::study {
namespace {

constexpr qint64 leastFreshSeeds = 5;
constexpr qint64 mostBlindGenerations = 5;

std::vector<double> startOf(const Study& study)
{
    std::vector<double> shares;
    for (const Axis& axis : study.axes)
        shares.push_back(axis.startingShare());
    return shares;
}

/// Each score's place in its generation: feasible ones by cost, then the others by violation.
Points ranksOf(const std::vector<Score>& scores)
{
    Points ranks;
    for (const Score& score : scores)
        ranks.push_back({static_cast<double>(
            std::ranges::count_if(scores, [&](const Score& other) { return other.beats(score); }))});
    return ranks;
}

/// Costs by which any feasible score dominates any other, and a lesser violation a greater one.
Points penalisedCostsOf(const std::vector<Score>& scores)
{
    constexpr double beyondAnyCost = 1e150;
    Points costs;
    for (const Score& score : scores) {
        const double penalty = beyondAnyCost * (1 + std::min(score.violation, beyondAnyCost));
        costs.push_back(score.isFeasible() ? score.costs : std::vector(score.costs.size(), penalty));
    }
    return costs;
}

class Optimiser final : public AxisSearch {
public:
    using Costs = Points (*)(const std::vector<Score>&);

    Optimiser(const Study& study, std::unique_ptr<Evolution> evolution, Costs costsOf, qint64 population,
              qint64 generations)
        : AxisSearch(study, std::max<qint64>(leastFreshSeeds, std::ssize(study.seeds))),
          evolution_(std::move(evolution)),
          costsOf_(costsOf),
          population_(population),
          generations_(generations)
    {
    }

private:
    std::optional<Batch> explore() override
    {
        std::vector<Variant> variants;
        while (variants.empty()) {
            closeGeneration();
            if (generation_ == generations_)
                return std::nullopt;
            if (generation_ == mostBlindGenerations && !hasScored_)
                return stop("no variant gave all the metrics that the goals name");
            const Points points = evolution_->ask();
            if (points.empty())
                return stop("it has converged");
            // The scenario's own values compete too, so that the winner is no worse than they are.
            if (generation_++ == 0)
                request(variantAt(startOf(study())), variants);
            for (const std::vector<double>& point : points)
                members_.push_back(request(variantAt(point), variants));
        }
        proposed_ += std::ssize(variants);
        return Batch::of(std::move(variants), study().seeds);
    }

    void observe(const Score& score) override
    {
        scores_[awaited_.front()] = score;
        awaited_.removeFirst();
        hasScored_ = hasScored_ || std::isfinite(score.violation);
    }

    qint64 expectedVariants() const override
    {
        return proposed_ + (generations_ - generation_) * population_;
    }

    /// Adds the variant unless it has run or is about to. Returns its key in `scores_`.
    QString request(Variant variant, std::vector<Variant>& variants)
    {
        QString key = compactJson(variant.parameters);
        if (scores_.try_emplace(key).second) {
            awaited_.append(key);
            variants.push_back(std::move(variant));
        }
        return key;
    }

    void closeGeneration()
    {
        constexpr std::size_t mostRemembered = 5000;
        std::vector<Score> scores;
        for (const QString& key : std::exchange(members_, {}))
            scores.push_back(scores_.at(key));
        if (!scores.empty())
            evolution_->tell(costsOf_(scores));
        if (scores_.size() > mostRemembered)
            scores_.clear();
    }

    std::nullopt_t stop(const QString& cause)
    {
        note(QStringLiteral("The search ended after %1 generations: %2.").arg(generation_).arg(cause));
        return std::nullopt;
    }

    std::unique_ptr<Evolution> evolution_;
    Costs costsOf_;
    qint64 population_;
    qint64 generations_;
    qint64 generation_ = 0;
    qint64 proposed_ = 0;
    bool hasScored_ = false;
    /// Whole numbers and lists bring the same variants up again and again.
    std::map<QString, Score> scores_;
    QStringList members_;
    QStringList awaited_;
};

void requireAxes(const Study& study)
{
    if (study.axes.empty())
        throw InputError(study.settings.problem("axes", "an optimiser needs something to vary"));
}

std::unique_ptr<Search> makeCmaesSearch(const Study& study, const Settings& method, Resources&)
{
    requireAxes(study);
    if (study.goals.objectives.size() != 1)
        throw InputError(
            study.settings.problem("objectives", "cmaes needs one objective; nsga2 takes several"));
    qint64 population = method.integer("population");
    if (population == 0)
        population = std::max<qint64>(8, 4 + static_cast<qint64>(3 * std::log(study.axes.size())));
    if (population < 5)
        throw InputError(method.problem("population", "must be at least 5, or 0 to have it chosen"));
    return std::make_unique<Optimiser>(study,
                                       makeCmaes(startOf(study), method.number("spread"), population,
                                                 static_cast<unsigned>(method.integer("seed"))),
                                       ranksOf, population, method.integer("generations"));
}

std::unique_ptr<Search> makeNsga2Search(const Study& study, const Settings& method, Resources&)
{
    requireAxes(study);
    if (study.goals.objectives.size() < 2)
        throw InputError(
            study.settings.problem("objectives", "nsga2 needs two objectives or more; cmaes takes one"));
    const qint64 population = method.integer("population");
    if (population % 4 != 0)
        throw InputError(method.problem("population", "must be a multiple of 4"));
    Points first(population);
    for (const std::vector<float>& shares : latinHypercube(population, study.axes, method.integer("seed"))) {
        for (std::size_t i = 0; i < first.size(); ++i)
            first[i].push_back(shares[i]);
    }
    first.front() = startOf(study);
    return std::make_unique<Optimiser>(study,
                                       makeNsga2(std::move(first), study.goals.objectives.size(),
                                                 static_cast<unsigned>(method.integer("seed"))),
                                       penalisedCostsOf, population, method.integer("generations"));
}

Property generationsProperty()
{
    return prop::integer("generations", 30, "The most rounds of variants.").within(1, 1e6);
}

} // namespace

SearchMethod cmaesMethod()
{
    return {"cmaes",
            "CMA-ES",
            "Finds the best values for one objective.",
            {prop::integer("population", 0, "Variants in a generation. 0 chooses by the number of axes.")
                 .within(0, 10'000),
             generationsProperty(),
             prop::number("spread", 0.3, "",
                          "The first generation's standard deviation, as a share of each range.")
                 .within(1e-6, 1),
             methodSeedProperty()},
            true,
            makeCmaesSearch};
}

SearchMethod nsga2Method()
{
    return {"nsga2",
            "NSGA-II",
            "Finds the trade-off between several objectives.",
            {prop::integer("population", 24, "Variants in a generation: a multiple of 4.").within(8, 10'000),
             generationsProperty(), methodSeedProperty()},
            true,
            makeNsga2Search};
}

} // namespace simwright::study
