#include "Stroke.h"

#include <warehouse/layout/Painting.h>

#include <algorithm>

namespace simwright::warehouse {
namespace {

/// The first cell and the number of cells between two places on an axis, which are given in cells.
/// A drag may go from centre to centre or from edge to edge, so a cell that it only grazes does not count.
std::pair<int, int> spanOf(double from, double to, int size)
{
    const double graze = std::min(0.25, std::abs(to - from) / 2);
    const double first = std::clamp<double>(std::floor(std::min(from, to) + graze), 0, size);
    const double last = std::clamp<double>(std::floor(std::max(from, to) - graze), -1, size - 1);
    return {static_cast<int>(first), std::max(0, static_cast<int>(last - first) + 1)};
}

} // namespace

Stroke::Stroke(const ToolInput& input, const Settings& world)
    : input_(input),
      settings_(world.group("floor")),
      objects_(world.list("objects")),
      source_(sourceFloor(settings_)),
      floor_(source_)
{
    if (settings_.text("source") != "painted")
        paintOver(floor_, settings_);
    for (const Settings& object : objects_) {
        if (object.json().contains("cell"))
            placed_.emplace_back(Block::of(object), &object);
    }
}

std::vector<CellId> Stroke::cells() const
{
    std::vector<CellId> cells;
    for (const Vec3& point : input_.points) {
        if (const CellId cell = grid().cellAt(point);
            cell != CellId::None && (cells.empty() || cell != cells.back()))
            cells.push_back(cell);
    }
    return cells;
}

Block Stroke::block() const
{
    const Vec3 from = input_.points.front() / grid().cellSize();
    const Vec3 to = input_.points.back() / grid().cellSize();
    const auto [row, rows] = spanOf(-from.y, -to.y, grid().rows());
    const auto [column, columns] = spanOf(from.x, to.x, grid().columns());
    return {row, column, rows, columns};
}

const Settings* Stroke::objectAt(CellId cell, const QString& type) const
{
    for (const auto& [block, object] : placed_) {
        if (block.contains(grid().rowOf(cell), grid().columnOf(cell)) && object->text("type") == type)
            return object;
    }
    return nullptr;
}

void Stroke::paint(CellId cell, Tile tile)
{
    hasChanged_ = hasChanged_ || floor_.tileAt(cell) != tile;
    floor_.setTile(cell, tile);
}

Patch Stroke::painting() const
{
    if (!hasChanged_)
        return {};
    if (settings_.text("source") == "painted")
        return {{joinPath(settings_.path(), "rows"), rowsOf(floor_)}};
    const QJsonArray paint = paintBetween(source_, floor_);
    return {
        {joinPath(settings_.path(), "paint"), paint.isEmpty() ? QJsonValue(QJsonValue::Undefined) : paint}};
}

Change Stroke::add(const QString& stem, QJsonObject object) const
{
    const QString id = input_.freshId(stem);
    object.insert("id", id);
    return {"world.objects." + id, object};
}

} // namespace simwright::warehouse
