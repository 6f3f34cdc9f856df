#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

enum class ZoneId : std::uint32_t { None = 0xffffffff };

/// The parts of the floor within which a robot can go from any cell to any other, and back.
class Zones {
public:
    explicit Zones(const Grid& grid);

    /// ZoneId::None for a blocked cell.
    ZoneId at(CellId cell) const { return zones_[cell]; }
    /// Where a robot that starts on this free cell can work: the largest zone that it can get to.
    ZoneId workplaceFrom(CellId start) const { return largestAhead_[at(start)]; }
    /// ZoneId::None if nothing is free.
    ZoneId largest() const { return largest_; }

private:
    List<CellId, ZoneId> zones_;
    List<ZoneId, ZoneId> largestAhead_;
    ZoneId largest_ = ZoneId::None;
};

} // namespace simwright::warehouse
