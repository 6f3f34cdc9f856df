#pragma once

#include "Layout.h"

namespace simwright::warehouse {

/// What in a layout will stop or jam the work. Cells are in ascending order.
struct LayoutCheck {
    /// The layout must outlive it.
    explicit LayoutCheck(const Layout& layout);

    /// Free, but no robot can both get there and come back. Without robots: outside the largest zone.
    std::vector<CellId> unreachable;
    /// In a blind way that is one cell wide. A parking place or a charger at its end does not count.
    std::vector<CellId> deadEnds;
    /// At either end of the only move between two parts of the floor, dead ends aside.
    std::vector<CellId> bridges;
    /// Starts and parking places that, when all are taken, shut off a shelf, an area or one another.
    std::vector<CellId> blockingParking;
    std::vector<const Shelf*> unreachableShelves;
    std::vector<const Area*> unreachableAreas;
};

} // namespace simwright::warehouse
