#pragma once

#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse::traffic {

using Cost = int;
/// Of one step, be it a move, a turn or a wait. Tolls are fractions of it.
constexpr Cost stepCost = 8;

/// What each move costs beyond its step.
class Tolls {
public:
    static constexpr Cost dearest = 240;
    static constexpr Cost closed = 255;

    explicit Tolls(std::size_t cells) : tolls_(cells) {}

    Cost of(CellId from, Heading move) const { return tolls_[indexOf(from)][indexOf(move)]; }
    /// It saturates at `dearest`, unless `more` is `closed`.
    void add(CellId from, Heading move, Cost more)
    {
        std::uint8_t& toll = tolls_[indexOf(from)][indexOf(move)];
        const bool isClosed = more == closed || toll == closed;
        toll = static_cast<std::uint8_t>(isClosed ? closed : std::min(toll + more, dearest));
    }

private:
    std::vector<std::array<std::uint8_t, 4>> tolls_;
};

} // namespace simwright::warehouse::traffic
