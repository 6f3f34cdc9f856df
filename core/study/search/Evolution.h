#pragma once

#include <memory>
#include <vector>

// pagmo's algorithms, turned round so that the caller evaluates. Only Evolution.cpp sees pagmo's headers.
namespace simwright::study {

using Points = std::vector<std::vector<double>>;

/// Minimises over the unit cube, a generation at a time.
class Evolution {
public:
    virtual ~Evolution() = default;

    /// The next generation. Empty once it has converged.
    virtual Points ask() = 0;
    /// The costs of each point that `ask` gave.
    virtual void tell(const Points& costs) = 0;
};

/// It uses only the order of the costs within a generation. `population` is at least 5.
std::unique_ptr<Evolution> makeCmaes(const std::vector<double>& start, double spread, std::size_t population,
                                     unsigned seed);

/// `first` is the first generation, of 8 or more points in a multiple of 4. It needs two objectives or more.
std::unique_ptr<Evolution> makeNsga2(Points first, std::size_t objectives, unsigned seed);

} // namespace simwright::study
