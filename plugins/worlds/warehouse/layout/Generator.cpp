#include "Generator.h"

#include "Block.h"
#include "Painting.h"

#include <algorithm>

namespace simwright::warehouse {
namespace {

constexpr int blockDepth = 2;
constexpr int longestDock = 3;
constexpr int dropLength = 3;
/// The wall, and the strip along it that holds docks and chargers.
constexpr int border = 2;

class Generator {
public:
    explicit Generator(const Settings& floor) : floor_(floor) {}

    Layout generate()
    {
        const int parkingRows = (setting("parking_places") + placesPerRow_ - 1) / placesPerRow_;
        // The last row of parking needs a road beyond it only if it faces south.
        const int southWall = parkingRows == 0
                                  ? firstParkingRow_
                                  : parkingRow(parkingRows - 1) + 1 + (parkingRows % 2 == 0 ? road_ : 0);
        layout_ = blankFloor(floor_, southWall + 1, racks_.column + racks_.columns + road_ + border);
        addWalls();
        addRacks();
        if (floor_.flag("one_way"))
            addLanes();
        addParking();
        addDocks();
        addNorthStrip();
        return std::move(layout_);
    }

private:
    int setting(const QString& key) const { return static_cast<int>(floor_.integer(key)); }
    int blockRow(int number) const { return racks_.row + number * (blockDepth + aisle_); }
    int blockColumn(int number) const { return racks_.column + number * (length_ + aisle_); }
    /// Rows of parking stand back to back, with a road between each two pairs.
    int parkingRow(int number) const { return firstParkingRow_ + number + number / 2 * road_; }

    std::vector<CellId> fill(const Block& block, Tile tile)
    {
        std::vector<CellId> cells = block.cellsIn(layout_.grid);
        for (const CellId cell : cells)
            layout_.setTile(cell, tile);
        return cells;
    }

    void requireRoom(const QString& key, int room) const
    {
        if (setting(key) > room)
            throw InputError(floor_.problem(
                key, QStringLiteral("this floor has room for %1; give it more blocks").arg(room)));
    }

    void addWalls()
    {
        const int rows = layout_.grid.rows();
        const int columns = layout_.grid.columns();
        for (const Block& side : {Block{0, 0, 1, columns}, Block{rows - 1, 0, 1, columns},
                                  Block{0, 0, rows, 1}, Block{0, columns - 1, rows, 1}})
            fill(side, Tile::Wall);
    }

    void addRacks()
    {
        for (int row = 0; row < blockRows_; ++row) {
            for (int side = 0; side < blockDepth; ++side) {
                for (int column = 0; column < blockColumns_; ++column) {
                    const Block rack{blockRow(row) + side, blockColumn(column), 1, length_};
                    layout_.shelves.push_back({.id = "rack" + QString::number(layout_.shelves.size() + 1),
                                               .cells = fill(rack, Tile::Shelving)});
                }
            }
        }
        dealProducts(layout_.shelves, setting("products"));
    }

    /// Crossings stay open in every direction. A wide aisle keeps right, and narrow ones take turns.
    void addLanes()
    {
        for (int row = 0; row + 1 < blockRows_; ++row) {
            for (int across = 0; across < aisle_; ++across) {
                const bool leadsWest = aisle_ == 1 ? row % 2 == 0 : across < aisle_ / 2;
                for (int column = 0; column < blockColumns_; ++column)
                    fill({blockRow(row) + blockDepth + across, blockColumn(column), 1, length_},
                         leadsWest ? Tile::LaneWest : Tile::LaneEast);
            }
        }
    }

    void addParking()
    {
        const int places = setting("parking_places");
        for (int place = 0; place < places; ++place) {
            const int along = place % placesPerRow_;
            fill({parkingRow(place / placesPerRow_), blockColumn(along / length_) + along % length_},
                 Tile::Parking);
        }
    }

    /// By turns on the west and the east wall.
    void addDocks()
    {
        const int docks = setting("delivery_areas");
        const int span = racks_.rows + 2 * road_;
        requireRoom("delivery_areas", 2 * span);
        for (int dock = 0; dock < docks; ++dock) {
            const bool isWest = dock % 2 == 0;
            const int onThisWall = (docks + (isWest ? 1 : 0)) / 2;
            const int length = std::clamp(span / onThisWall - 1, 1, longestDock);
            const int top = border + ((dock / 2 * 2 + 1) * span / onThisWall - length + 1) / 2;
            const Block block{top, isWest ? 1 : layout_.grid.columns() - border, length, 1};
            layout_.deliveries.push_back(
                {"dock" + QString::number(dock + 1), {}, block.cellsIn(layout_.grid)});
        }
    }

    void addNorthStrip()
    {
        const Grid& grid = layout_.grid;
        int room = grid.columns() - 2 * border;
        if (floor_.flag("drop_area")) {
            room -= dropLength;
            layout_.drops.push_back({"drop", {}, Block{1, border + room, 1, dropLength}.cellsIn(grid)});
        }
        requireRoom("chargers", room);
        const int chargers = setting("chargers");
        const int pitch = 2 * chargers <= room ? 2 : 1;
        Area area{"chargers", {}, {}};
        for (int charger = 0; charger < chargers; ++charger)
            area.cells.push_back(grid.cellAt(1, border + charger * pitch));
        if (chargers > 0)
            layout_.chargers.push_back(std::move(area));
    }

    const Settings& floor_;
    const int blockRows_ = setting("block_rows");
    const int blockColumns_ = setting("block_columns");
    const int length_ = setting("block_cells");
    const int aisle_ = setting("aisle_cells");
    const int road_ = std::max(aisle_, 2);
    const Block racks_{border + road_, border + road_, blockRows_*(blockDepth + aisle_) - aisle_,
                       blockColumns_*(length_ + aisle_) - aisle_};
    const int placesPerRow_ = blockColumns_ * length_;
    const int firstParkingRow_ = racks_.row + racks_.rows + road_;
    Layout layout_;
};

} // namespace

Layout generatedFloor(const Settings& floor)
{
    return Generator(floor).generate();
}

void dealProducts(std::vector<Shelf>& shelves, int products)
{
    const auto kinds = static_cast<std::size_t>(products);
    for (std::size_t deal = 0; !shelves.empty() && deal < std::max(shelves.size(), kinds); ++deal)
        shelves[deal % shelves.size()].products.append('P' + QString::number(deal % kinds + 1));
}

} // namespace simwright::warehouse
