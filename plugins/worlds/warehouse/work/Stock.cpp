#include "Stock.h"

#include <algorithm>
#include <set>

namespace simwright::warehouse {
namespace {

/// The first item with the least key, which is worked out once for each.
template <class Items, class Key>
auto leastBy(const Items& items, Key keyOf)
{
    auto best = items.front();
    std::optional<decltype(keyOf(best))> least;
    for (const auto& item : items) {
        if (const auto key = keyOf(item); !least || key < *least) {
            least = key;
            best = item;
        }
    }
    return best;
}

} // namespace

Stock::Stock(const Layout& layout, Distances& distances) : layout_(layout), distances_(distances)
{
    for (const Shelf& shelf : layout.shelves) {
        for (const QString& product : shelf.products) {
            if (!knows(product))
                products_.append(product);
            shelves_[product.toCaseFolded()].push_back(&shelf);
        }
    }
    for (const Shelf& shelf : layout.shelves) {
        if (knows(shelf.id))
            continue;
        if (shelf.products.isEmpty())
            products_.append(shelf.id);
        shelves_[shelf.id.toCaseFolded()].push_back(&shelf);
    }
}

void Stock::survey()
{
    if (zones_)
        return;
    zones_.emplace(layout_.grid);
    openTrips_.resize(layout_.grid.size());
    isKeptClear_.resize(layout_.grid.size());
    std::set<ZoneId> workplaces;
    for (const RobotStart& robot : layout_.robots) {
        workplaces.insert(zones_->workplaceFrom(robot.cell));
        if (robot.home != CellId::None)
            isKeptClear_[indexOf(robot.home)] = true;
    }
    for (const std::vector<Area>* areas : {&layout_.chargers, &layout_.drops}) {
        for (const Area& area : *areas) {
            for (const CellId cell : area.cells)
                isKeptClear_[indexOf(cell)] = true;
        }
    }
    for (const Area& area : layout_.deliveries) {
        for (const ZoneId zone : workplaces) {
            if (std::vector<CellId> cells = usable(area.cells, zone); !cells.empty())
                bays_.push_back({&area, zone, std::move(cells)});
        }
    }
}

std::vector<CellId> Stock::usable(std::span<const CellId> cells, ZoneId zone) const
{
    std::vector<CellId> found;
    std::ranges::copy_if(cells, std::back_inserter(found),
                         [&](CellId cell) { return zones_->at(cell) == zone; });
    const auto isKeptClear = [&](CellId cell) -> bool { return isKeptClear_[indexOf(cell)]; };
    if (!std::ranges::all_of(found, isKeptClear))
        std::erase_if(found, isKeptClear);
    return found;
}

const std::vector<CellId>& Stock::pickUps(const QString& product, ZoneId zone)
{
    const auto [entry, isNew] = pickUps_.try_emplace({product.toCaseFolded(), zone});
    if (isNew) {
        std::vector<CellId> access;
        for (const Shelf* shelf : shelves_.value(entry->first.first))
            access.insert(access.end(), shelf->access.begin(), shelf->access.end());
        entry->second = usable(access, zone);
    }
    return entry->second;
}

std::vector<const Stock::Bay*> Stock::baysFor(const QStringList& products, const QString& area)
{
    survey();
    std::vector<const Bay*> found;
    for (const Bay& bay : bays_) {
        const auto isInReach = [&](const QString& product) { return !pickUps(product, bay.zone).empty(); };
        if ((area.isEmpty() || area.compare(bay.area->id, Qt::CaseInsensitive) == 0) &&
            std::ranges::all_of(products, isInReach))
            found.push_back(&bay);
    }
    return found;
}

QString Stock::whyNoBay(const QStringList& products, const QString& area)
{
    for (const QString& product : products) {
        if (!knows(product))
            return "no shelf holds the product '" + product + '\'';
    }
    if (layout_.robots.empty())
        return "there is no robot";
    if (layout_.deliveries.empty())
        return "there is no delivery area";
    const auto isNamed = [&](const Area& each) { return area.compare(each.id, Qt::CaseInsensitive) == 0; };
    if (!area.isEmpty() && std::ranges::none_of(layout_.deliveries, isNamed))
        return "there is no delivery area '" + area + '\'';
    const QString target = area.isEmpty() ? "a delivery area" : "the delivery area '" + area + '\'';
    if (baysFor({}, area).empty())
        return "no robot can reach and leave " + target;
    for (const QString& product : products) {
        if (baysFor({product}, area).empty())
            return "no robot can reach the product '" + product + "' and bring it to " + target;
    }
    return "no one delivery area can be reached from all its products";
}

const Stock::Bay& Stock::nearestOf(std::span<const Bay* const> bays, const QStringList& products)
{
    if (bays.size() == 1)
        return *bays.front();
    return *leastBy(bays, [&](const Bay* bay) {
        const auto movesFrom = [&](CellId cell) {
            return distances_.estimate(cell, bay->cells[bay->cells.size() / 2]);
        };
        qint64 moves = 0;
        for (const QString& product : products)
            moves += movesFrom(leastBy(pickUps(product, bay->zone), movesFrom));
        return moves;
    });
}

bool Stock::canDeliverFrom(CellId start)
{
    survey();
    return std::ranges::find(bays_, zones_->workplaceFrom(start), &Bay::zone) != bays_.end();
}

CellId Stock::shelfBeside(CellId pickUp, const QString& product) const
{
    for (const Shelf* shelf : shelves_.value(product.toCaseFolded())) {
        for (const CellId cell : shelf->cells) {
            if (blocksBetween(layout_.grid, cell, pickUp) == 1)
                return cell;
        }
    }
    return pickUp;
}

Trip Stock::book(const QString& product, const Bay& bay)
{
    const Grid& grid = layout_.grid;
    Trip trip;
    trip.pickUp = leastBy(pickUps(product, bay.zone), [&](CellId cell) {
        return std::pair(openTrips_[cell], blocksBetween(grid, cell, bay.cells[bay.cells.size() / 2]));
    });
    trip.shelf = shelfBeside(trip.pickUp, product);
    trip.delivery = leastBy(bay.cells, [&](CellId cell) {
        return std::pair(openTrips_[cell], blocksBetween(grid, trip.pickUp, cell));
    });
    ++openTrips_[trip.pickUp];
    ++openTrips_[trip.delivery];
    return trip;
}

void Stock::release(const Trip& trip)
{
    --openTrips_[trip.pickUp];
    --openTrips_[trip.delivery];
}

} // namespace simwright::warehouse
