#include "strategies/solving/Descent.h"
#include "strategies/solving/SolverPlugin.h"

namespace simwright::armlab {
namespace {

constexpr qint64 mostRefinements = 400;
constexpr double mutationChance = 0.15;
constexpr double limitPenalty = 10;
/// Among poses that reach about as well, this favours the one that turns least.
constexpr double motionPenalty = 0.01;
/// Beyond this, one target takes minutes.
constexpr Eigen::Index mostFreedoms = 3000;

struct Individual {
    /// A step from the start pose.
    Eigen::VectorXd genes;
    double cost = 0;
};

/// A genetic search finds a rough pose, and Jacobian steps refine it. An iteration is a generation or a step.
class GeneticSolver final : public Solver {
public:
    static Schema properties()
    {
        return {
            prop::integer("population", 40, "Poses in each generation.").within(4, 1e4),
            prop::integer("generations", 30, "Generations before the best pose is refined.").within(1, 1e5),
            prop::integer("rounds", 10, "The most searches for one target. A moving target gets one.")
                .within(1, 1e4)};
    }

    GeneticSolver(const Settings& settings, RunContext& context)
        : size_(static_cast<std::size_t>(settings.integer("population"))),
          generations_(settings.integer("generations")),
          rounds_(settings.integer("rounds")),
          random_(context.random(settings.path()))
    {
    }

    QString prepare(const Chain& chain, Aim /*aim*/) override
    {
        space_.emplace(linkage_.emplace(chain));
        if (linkage_->freedoms() <= mostFreedoms)
            return {};
        return QStringLiteral("it searches at most %1 freedoms, and this chain has %2")
            .arg(mostFreedoms)
            .arg(linkage_->freedoms());
    }

    Answer solve(const Request& request) override
    {
        linkage_->aimAt(request);
        start_ = space_->legal(request.start);
        Answer answer{start_, 0};
        const Miss miss = linkage_->place(start_);
        // A moving target is sought near the start, as widely as it has moved.
        const double spread = request.isTracking ? std::min(2 * std::sqrt(miss.cost), pi) : pi;
        Descended best{miss.cost, miss.isHit || start_.empty()};
        for (qint64 round = 0; round < (request.isTracking ? 1 : rounds_) && !best.isDone; ++round) {
            JointValues values = start_;
            space_->move(values, evolve(spread));
            const Descended refined = descend(*linkage_, *space_, values, mostRefinements);
            answer.iterations += generations_ + refined.iterations;
            if (refined.isDone || refined.cost < best.cost) {
                best = refined;
                answer.values = std::move(values);
            }
        }
        if (!request.isTracking)
            space_->unwind(answer.values, request.start);
        return answer;
    }

private:
    Eigen::VectorXd evolve(double spread)
    {
        std::vector<Individual> population;
        while (population.size() < size_) {
            Eigen::VectorXd genes(linkage_->freedoms());
            for (double& gene : genes)
                gene = random_.uniform(-spread, spread);
            population.push_back(judged(std::move(genes)));
        }
        const auto fittest = [&] { return *std::ranges::min_element(population, {}, &Individual::cost); };
        for (qint64 generation = 0; generation < generations_; ++generation) {
            const double youth = 1 - static_cast<double>(generation) / static_cast<double>(generations_);
            std::vector<Individual> next{fittest()};
            while (next.size() < size_) {
                const Individual& mother = tournament(population);
                next.push_back(child(mother, tournament(population), 0.3 * spread * youth));
            }
            population = std::move(next);
        }
        return fittest().genes;
    }

    const Individual& tournament(const std::vector<Individual>& population)
    {
        const Individual& a = population[random_.below(size_)];
        const Individual& b = population[random_.below(size_)];
        return a.cost <= b.cost ? a : b;
    }

    /// Each gene lies between its parents' or a little beyond, and sometimes mutates.
    Individual child(const Individual& mother, const Individual& father, double mutation)
    {
        Eigen::VectorXd genes(mother.genes.size());
        for (Eigen::Index i = 0; i < genes.size(); ++i) {
            genes[i] = std::lerp(mother.genes[i], father.genes[i], random_.uniform(-0.25, 1.25));
            if (random_.chance(mutationChance))
                genes[i] += random_.normal(0, mutation);
        }
        return judged(std::move(genes));
    }

    Individual judged(Eigen::VectorXd genes)
    {
        pose_ = start_;
        space_->move(pose_, genes);
        const double beyondLimits = (genes - space_->stepBetween(start_, pose_)).squaredNorm();
        const double cost =
            linkage_->place(pose_).cost + limitPenalty * beyondLimits + motionPenalty * genes.squaredNorm();
        return {std::move(genes), cost};
    }

    std::size_t size_;
    qint64 generations_;
    qint64 rounds_;
    Random random_;
    std::optional<Linkage> linkage_;
    std::optional<JointSpace> space_;
    JointValues start_;
    JointValues pose_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::GeneticSolver>)
