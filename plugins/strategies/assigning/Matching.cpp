#include "Matching.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

namespace simwright::warehouse {
namespace {

constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
constexpr double far = std::numeric_limits<double>::infinity();

/// Each row has a column of its own, after the real ones, that stands for taking none.
class Matcher {
public:
    Matcher(const Offers& offers, std::size_t columns, double costOfNone)
        : offers_(offers),
          realColumns_(columns),
          costOfNone_(costOfNone),
          columns_(columns + offers.size()),
          taken_(offers.size(), Offer{none})
    {
    }

    /// Adds a row along the cheapest chain of exchanges that ends at a free column.
    void add(std::size_t row)
    {
        bound_ = far;
        relax(row, 0);
        std::size_t column = popNearest();
        for (; columns_[column].owner != none; column = popNearest()) {
            Column& reached = columns_[column];
            reached.isSettled = true;
            relax(reached.owner, reached.distance - taken_[reached.owner].cost - reached.price);
        }

        const double length = columns_[column].distance;
        while (column != none) {
            Column& end = columns_[column];
            end.owner = end.wantedBy;
            column = std::exchange(taken_[end.owner], {column, end.costToWanter}).column;
        }
        for (const std::size_t touched : touched_) {
            Column& each = columns_[touched];
            if (std::exchange(each.isSettled, false))
                each.price += length - each.distance;
            each.distance = far;
        }
        touched_.clear();
        queue_.clear();
    }

    std::optional<std::size_t> columnOf(std::size_t row) const
    {
        return taken_[row].column < realColumns_ ? std::optional(taken_[row].column) : std::nullopt;
    }

private:
    struct Column {
        double price = 0;
        double distance = far;
        bool isSettled = false;
        std::size_t owner = none;
        std::size_t wantedBy = none;
        double costToWanter = 0;
    };
    /// Distance, whether it is taken, and the column. In a tie, a free column ends the search.
    using Entry = std::tuple<double, bool, std::size_t>;

    void relax(std::size_t row, double base)
    {
        const auto consider = [&](const Offer& offer) {
            Column& column = columns_[offer.column];
            const double distance = base + offer.cost + column.price;
            if (distance >= bound_ || distance >= column.distance || column.isSettled)
                return;
            if (std::exchange(column.distance, distance) == far)
                touched_.push_back(offer.column);
            column.wantedBy = row;
            column.costToWanter = offer.cost;
            if (column.owner == none)
                bound_ = distance;
            queue_.emplace_back(distance, column.owner != none, offer.column);
            std::ranges::push_heap(queue_, std::greater<>());
        };
        std::ranges::for_each(offers_[row], consider);
        consider({realColumns_ + row, costOfNone_});
    }

    std::size_t popNearest()
    {
        while (true) {
            std::ranges::pop_heap(queue_, std::greater<>());
            const std::size_t column = std::get<2>(queue_.back());
            queue_.pop_back();
            if (!columns_[column].isSettled)
                return column;
        }
    }

    const Offers& offers_;
    std::size_t realColumns_;
    double costOfNone_;
    std::vector<Column> columns_;
    /// By row.
    std::vector<Offer> taken_;
    /// The distance of the nearest free column in this search.
    double bound_ = far;
    std::vector<std::size_t> touched_;
    std::vector<Entry> queue_;
};

} // namespace

std::vector<std::optional<std::size_t>> cheapestMatching(const Offers& offers, std::size_t columns,
                                                         double costOfNone)
{
    Matcher matcher(offers, columns, costOfNone);
    for (std::size_t row = 0; row < offers.size(); ++row)
        matcher.add(row);
    std::vector<std::optional<std::size_t>> matches(offers.size());
    for (std::size_t row = 0; row < offers.size(); ++row)
        matches[row] = matcher.columnOf(row);
    return matches;
}

} // namespace simwright::warehouse
