#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace simwright::warehouse {

struct Offer {
    std::size_t column = 0;
    double cost = 0;
};

/// For each row, the columns that it may take.
using Offers = std::vector<std::vector<Offer>>;

/// Gives each row at most one column, and each column to at most one row, for the least sum of costs. A row
/// that gets none costs `costOfNone`. This is the Hungarian method, by shortest augmenting paths, so sparse
/// offers are quick.
std::vector<std::optional<std::size_t>> cheapestMatching(const Offers& offers, std::size_t columns,
                                                         double costOfNone);

} // namespace simwright::warehouse
