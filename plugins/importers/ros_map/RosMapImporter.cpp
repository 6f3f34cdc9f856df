#include <formats/RosMap.h>
#include <simwright/Importer.h>
#include <simwright/Text.h>
#include <site/Site.h>
#include <site/Warehouse.h>

#include <QRegularExpression>

#include <algorithm>

namespace simwright {
namespace {

using formats::Occupancy;
using formats::OccupancyGrid;

/// The centre of the cell of one `kind` that is farthest from all others, by a two-pass distance transform.
std::optional<Vec3> clearestPlace(const OccupancyGrid& grid, Occupancy kind)
{
    std::vector<int> clearance(grid.cells.size());
    const auto at = [&](int column, int row) {
        return grid.contains(column, row) ? clearance[grid.indexOf(column, row)] : 0;
    };
    const auto fromNeighbours = [&](int column, int row, int side) {
        return 1 + std::min({at(column + side, row), at(column - 1, row + side), at(column, row + side),
                             at(column + 1, row + side)});
    };
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column)
            clearance[grid.indexOf(column, row)] =
                grid.at(column, row) == kind ? fromNeighbours(column, row, -1) : 0;
    }
    std::optional<Vec3> place;
    int greatest = 0;
    for (int row = grid.rows - 1; row >= 0; --row) {
        for (int column = grid.columns - 1; column >= 0; --column) {
            int& here = clearance[grid.indexOf(column, row)];
            here = std::min(here, fromNeighbours(column, row, 1));
            if (here > greatest) {
                greatest = here;
                place = grid.pointAt(column + 0.5, row + 0.5);
            }
        }
    }
    return place;
}

QJsonObject warehouseOn(const QString& file, const OccupancyGrid& grid, const Settings& options)
{
    const double cellSize = options.number("cell_size_m");
    const auto freePixels = static_cast<double>(std::ranges::count(grid.cells, Occupancy::Free));
    if (freePixels == 0)
        throw InputError(file, {}, "no cell of the map is free; check negate and free_thresh");
    const double height = options.number("height_m");
    const QJsonObject floor{
        {"file", file}, {"cell_size_m", cellSize}, {"wall_height_m", height}, {"shelf_height_m", height}};
    return site::warehouseOn(floor, freePixels * std::pow(grid.cellSize / cellSize, 2), options);
}

class RosMapImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        Schema options{
            prop::choice(
                "world", {"rig", "warehouse"},
                "rig: the map as it is, with a lidar in it. warehouse: in coarser cells, with robots."),
            prop::number("height_m", 2, "m", "How tall the blocked cells are.").within(0.01, 1000),
            prop::number("cell_size_m", 0.4, "m",
                         "The warehouse's cells. A door that is two wide stays open.")
                .within(0.1, 100)
                .shownIf("world", {"warehouse"})};
        for (const Property& option : site::warehouseOptions())
            options.push_back(option.shownIf("world", {"warehouse"}));
        return options;
    }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        static const QRegularExpression yamlName(R"(\.ya?ml$)", QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression mapKey(
            R"(^\h*["']?(image|resolution|origin|occupied_thresh|free_thresh)["']?\h*:)",
            QRegularExpression::MultilineOption);
        const QString text = QString::fromUtf8(decodeText(head));
        if (text.contains("rosbag2_bagfile_information"))
            return Confidence::No;
        const qsizetype keys = text.count(mapKey);
        if (file.contains(yamlName))
            return keys >= 2 ? Confidence::Certain : Confidence::Fallback;
        return keys >= 3 && !file.endsWith(".json") ? Confidence::Likely : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& /*services*/) const override
    {
        const OccupancyGrid grid = formats::readRosMap(formats::readRosMapInfo(file));
        if (options.text("world") == "warehouse")
            return warehouseOn(file, grid, options);
        std::optional<Vec3> place = clearestPlace(grid, Occupancy::Free);
        if (!place)
            place = clearestPlace(grid, Occupancy::Unknown);
        if (!place)
            throw InputError(file, {}, "every cell of the map is blocked; check negate and occupied_thresh");
        const double height = options.number("height_m");
        const auto extent =
            site::Extent::of({grid.pointAt(0, 0), grid.pointAt(grid.columns, 0), grid.pointAt(0, grid.rows),
                              grid.pointAt(grid.columns, grid.rows)});
        return site::scenarioAround(
            {{"id", "map"}, {"type", "ros_map"}, {"file", file}, {"height_m", height}}, extent,
            *place + Vec3{0, 0, height / 4});
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::RosMapImporter)
