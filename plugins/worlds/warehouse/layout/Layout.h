#pragma once

#include "Tile.h"

#include <simwright/Services.h>
#include <simwright/World.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// A drop area, a delivery area or a set of chargers.
struct Area {
    QString id;
    /// Its scenario path. Empty if it came with the floor.
    QString item;
    /// All free.
    std::vector<CellId> cells;
};

struct Shelf {
    QString id;
    QString item;
    QStringList products;
    /// All blocked.
    std::vector<CellId> cells;
    /// The free cells from which a robot reaches it.
    std::vector<CellId> access;
};

struct RobotStart {
    /// Also the name of its body and its mount, and the start of its channels' names.
    QString name;
    QString item;
    CellId cell = CellId::None;
    Heading heading = Heading::East;
    /// Where it goes when it has no work: its start, or its goal in a one-shot problem. CellId::None:
    /// nowhere.
    CellId home = CellId::None;
};

struct Layout {
    Grid grid;
    std::vector<Shelf> shelves;
    std::vector<Area> drops;
    std::vector<Area> deliveries;
    std::vector<Area> chargers;
    List<RobotId, RobotStart> robots;
    /// By CellId: what each cell looks like. It may be empty, and then all that is blocked is wall.
    std::vector<Tile> tiles;
    double wallHeight = 2.5;
    double shelfHeight = 2;

    /// Keeps `grid` and `tiles` in step.
    void setTile(CellId cell, Tile tile);
    Tile tileAt(CellId cell) const;
    /// The drop areas, delivery areas and chargers.
    std::vector<const Area*> areas() const;
};

/// The world's "floor" group.
Schema layoutProperties();
std::vector<ItemType> layoutObjectTypes();
/// From the world's settings. Throws InputError.
Layout readLayout(const Settings& world, Services& services);
/// What the source in the "floor" group gives, before "paint" and the objects. Throws InputError.
Layout sourceFloor(const Settings& floor);
/// As a shelf's "products" lists them.
QStringList productsOf(const Settings& shelf);

} // namespace simwright::warehouse
