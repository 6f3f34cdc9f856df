#include "Occupancy.h"

#include <utility>

namespace simwright::cardeck {
namespace {

// Lanes mostly run along x.
constexpr double cellLength = 16;
constexpr double cellWidth = 4;

template <class Cells, class Visit>
void forEachCell(const Cells& cells, Visit visit)
{
    for (int x = cells.lowX; x <= cells.highX; ++x) {
        for (int y = cells.lowY; y <= cells.highY; ++y)
            visit(std::int64_t{x} * 1'000'003 + y);
    }
}

} // namespace

Occupancy::Cells Occupancy::cellsOf(const Footprint& footprint)
{
    const double reachX = footprint.reach({1, 0, 0});
    const double reachY = footprint.reach({0, 1, 0});
    const auto cell = [](double position, double size) {
        return static_cast<int>(std::floor(position / size));
    };
    return {cell(footprint.centre.x - reachX, cellLength), cell(footprint.centre.y - reachY, cellWidth),
            cell(footprint.centre.x + reachX, cellLength), cell(footprint.centre.y + reachY, cellWidth)};
}

void Occupancy::file(Slot slot, const Cells& cells)
{
    Cells& filed = entries_[static_cast<std::size_t>(slot)].cells;
    if (cells == filed)
        return;
    forEachCell(filed, [&](std::int64_t key) { std::erase(grid_[key], slot); });
    forEachCell(cells, [&](std::int64_t key) { grid_[key].push_back(slot); });
    filed = cells;
}

Occupancy::Slot Occupancy::add(const Occupant& occupant)
{
    const auto slot = static_cast<Slot>(entries_.size());
    entries_.push_back({occupant});
    file(slot, cellsOf(occupant.volume.footprint));
    return slot;
}

void Occupancy::move(Slot slot, const Volume& volume)
{
    entries_[static_cast<std::size_t>(slot)].occupant.volume = volume;
    file(slot, cellsOf(volume.footprint));
}

void Occupancy::remove(Slot slot)
{
    file(slot, {});
}

std::vector<const Occupant*>& Occupancy::within(const Volume& volume) const
{
    found_.clear();
    ++searches_;
    forEachCell(cellsOf(volume.footprint), [&](std::int64_t key) {
        const auto cell = grid_.find(key);
        if (cell == grid_.end())
            return;
        for (const Slot slot : cell->second) {
            const Entry& entry = entries_[static_cast<std::size_t>(slot)];
            if (std::exchange(entry.lastSearch, searches_) != searches_ &&
                entry.occupant.volume.overlaps(volume))
                found_.push_back(&entry.occupant);
        }
    });
    return found_;
}

} // namespace simwright::cardeck
