#pragma once

#include <algorithm>
#include <vector>

// The layout optimiser. Its candidates are numbered from 0.
namespace simwright::study::layout {

/// Whether each candidate is in a layout.
using Choice = std::vector<bool>;
/// Some of the candidates.
using Group = std::vector<std::size_t>;

inline std::size_t countOf(const Choice& choice)
{
    return static_cast<std::size_t>(std::ranges::count(choice, true));
}

inline Choice without(Choice choice, const Group& group)
{
    for (const std::size_t candidate : group)
        choice[candidate] = false;
    return choice;
}

/// All that the search knows of the candidates' places.
struct Field {
    std::size_t size = 0;
    /// Each candidate is in one, beside its neighbours.
    std::vector<Group> rows;
    /// 1 unless the scenario has other sensors.
    std::size_t fewest = 1;
};

} // namespace simwright::study::layout
