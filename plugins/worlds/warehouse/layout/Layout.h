#pragma once

#include <simwright/Services.h>
#include <simwright/World.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// A drop area, a delivery area or a set of chargers.
struct Area {
    QString id;
    /// Its scenario path.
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
};

/// The world's "floor" group.
Schema layoutProperties();
std::vector<ItemType> layoutObjectTypes();
/// From the world's settings. Throws InputError.
Layout readLayout(const Settings& world, Services& services);

} // namespace simwright::warehouse
