#pragma once

#include "Layout.h"

// Floors as rows of letters.
namespace simwright::warehouse {

/// All free, with the cells and heights that the "floor" settings give. Throws InputError if it is too big.
Layout blankFloor(const Settings& floor, qint64 rows, qint64 columns);

/// From "rows" and "size_cells". Throws InputError.
Layout paintedFloor(const Settings& floor);

/// Applies "paint", and takes what it covers out of the shelves and areas. Throws InputError.
void paintOver(Layout& layout, const Settings& floor);

/// The value of "rows" that gives this floor.
QJsonArray rowsOf(const Layout& layout);

/// The value of "paint" that turns one floor into another of the same size.
QJsonArray paintBetween(const Layout& before, const Layout& after);

} // namespace simwright::warehouse
