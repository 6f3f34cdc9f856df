#include "core/study/search/Evolution.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace simwright::study {
namespace {

using Point = std::vector<double>;
using Fitness = std::function<Point(const Point&)>;

struct UnitCube {
    std::size_t dimensions = 1;
    std::size_t objectives = 1;
    const Fitness* evaluate = nullptr;

    Point fitness(const Point& point) const { return (*evaluate)(point); }
    std::size_t get_nobj() const { return objectives; }
    std::pair<Point, Point> get_bounds() const { return {Point(dimensions, 0), Point(dimensions, 1)}; }
};

/// Mirrors a point into the cube. Clipping it would spoil the covariance that CMA-ES learns.
Point folded(Point point)
{
    for (double& share : point)
        share = std::abs(std::remainder(share, 2.0));
    return point;
}

/// pagmo asks for one fitness at a time, but both algorithms draw a generation regardless of its fitness.
/// So a copy of the algorithm rehearses the generation to show its points, and the original then repeats it.
template <class Algorithm>
class Rehearsed final : public Evolution {
public:
    Rehearsed(Algorithm algorithm, std::size_t dimensions, std::size_t objectives, unsigned seed)
        : algorithm_(std::move(algorithm)),
          objectives_(objectives),
          population_(UnitCube{dimensions, objectives, &fitness_}, 0, seed)
    {
    }

    void startWith(Points unevaluated) { first_ = std::move(unevaluated); }
    void add(const Point& point, const Point& costs) { population_.push_back(point, costs); }

    Points ask() override
    {
        if (!first_.empty())
            return first_;
        Points points;
        fitness_ = [&](const Point& point) {
            points.push_back(folded(point));
            return Point(objectives_, static_cast<double>(points.size()));
        };
        Algorithm(algorithm_).evolve(population_);
        return points;
    }

    void tell(const Points& costs) override
    {
        std::size_t next = 0;
        fitness_ = [&](const Point&) { return costs.at(next++); };
        if (first_.empty())
            population_ = algorithm_.evolve(population_);
        for (const Point& point : std::exchange(first_, {}))
            population_.push_back(point);
    }

private:
    Algorithm algorithm_;
    std::size_t objectives_;
    Fitness fitness_;
    pagmo::population population_;
    Points first_;
};

} // namespace

std::unique_ptr<Evolution> makeCmaes(const std::vector<double>& start, double spread, std::size_t population,
                                     unsigned seed)
{
    constexpr double automatic = -1;
    constexpr double leastStep = 1e-9;
    const pagmo::cmaes algorithm(1, automatic, automatic, automatic, automatic, spread, /*ftol*/ 0, leastStep,
                                 /*memory*/ true, /*force_bounds*/ false, seed);
    auto evolution = std::make_unique<Rehearsed<pagmo::cmaes>>(algorithm, start.size(), 1, seed);
    // It takes only its size and its first mean from this population.
    for (std::size_t i = 0; i < population; ++i)
        evolution->add(start, {0});
    return evolution;
}

std::unique_ptr<Evolution> makeNsga2(Points first, std::size_t objectives, unsigned seed)
{
    const std::size_t dimensions = first.front().size();
    const double mutationChance = std::min(0.5, 1 / static_cast<double>(dimensions));
    const pagmo::nsga2 algorithm(1, /*cr*/ 0.95, /*eta_c*/ 10, mutationChance, /*eta_m*/ 20, seed);
    auto evolution = std::make_unique<Rehearsed<pagmo::nsga2>>(algorithm, dimensions, objectives, seed);
    evolution->startWith(std::move(first));
    return evolution;
}

} // namespace simwright::study
