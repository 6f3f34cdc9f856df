#pragma once

#include <simwright/Settings.h>

namespace simwright::site {

/// "robots", "products" and "delivery_areas", for an importer's options.
Schema warehouseOptions();

/// A warehouse on a map file that shows only walls, with shelves, a fleet and a stream of orders.
/// `floor` has the "file", and any other settings of the floor. `freeCells` sizes what the options leave
/// open.
QJsonObject warehouseOn(QJsonObject floor, double freeCells, const Settings& options);

} // namespace simwright::site
