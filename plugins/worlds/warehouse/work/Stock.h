#pragma once

#include "Distances.h"
#include "warehouse/layout/Layout.h"
#include "warehouse/layout/Zones.h"

#include <QHash>

#include <map>

namespace simwright::warehouse {

/// Where one item is taken from and brought to.
struct Trip {
    /// The shelf's cell beside `pickUp`.
    CellId shelf = CellId::None;
    CellId pickUp = CellId::None;
    CellId delivery = CellId::None;
};

/// Turns the names of products and delivery areas into cells that a robot can both reach and leave.
class Stock {
public:
    /// The cells of one delivery area within one zone.
    struct Bay {
        const Area* area = nullptr;
        ZoneId zone = ZoneId::None;
        std::vector<CellId> cells;
    };

    Stock(const Layout& layout, Distances& distances);

    /// A product, or else the id of a shelf. Case does not matter.
    bool knows(const QString& product) const { return shelves_.contains(product.toCaseFolded()); }
    /// All products in the order of their shelves, with the ids of the shelves that list none.
    const QStringList& products() const { return products_; }

    /// The bays to which robots can bring all these products. An empty `area` stands for any.
    std::vector<const Bay*> baysFor(const QStringList& products, const QString& area);
    /// Why `baysFor` finds none.
    QString whyNoBay(const QStringList& products, const QString& area);
    const Bay& nearestOf(std::span<const Bay* const> bays, const QStringList& products);
    bool canDeliverFrom(CellId start);

    /// Takes the cells with the fewest open trips, and of those the nearest.
    Trip book(const QString& product, const Bay& bay);
    void release(const Trip& trip);

private:
    void survey();
    std::vector<CellId> usable(std::span<const CellId> cells, ZoneId zone) const;
    CellId shelfBeside(CellId pickUp, const QString& product) const;
    const std::vector<CellId>& pickUps(const QString& product, ZoneId zone);

    const Layout& layout_;
    Distances& distances_;
    QHash<QString, std::vector<const Shelf*>> shelves_;
    QStringList products_;
    // The rest waits for the first order.
    std::optional<Zones> zones_;
    std::vector<Bay> bays_;
    /// Homes, chargers and drop areas, where robots may stand for long.
    std::vector<bool> isKeptClear_;
    std::map<std::pair<QString, ZoneId>, std::vector<CellId>> pickUps_;
    List<CellId, int> openTrips_;
};

} // namespace simwright::warehouse
