#pragma once

#include "cardeck/site/Footprint.h"

#include <cstdint>
#include <unordered_map>

namespace simwright::cardeck {

/// An upright box.
struct Volume {
    Footprint footprint;
    double bottom = 0;
    double top = 0;

    /// Of something that stands on the floor. It starts just above it, clear of what is on the deck below.
    static Volume standing(const Footprint& footprint, double height)
    {
        return {footprint, footprint.centre.z + 0.05, footprint.centre.z + height};
    }

    bool overlaps(const Volume& other) const
    {
        return bottom < other.top && other.bottom < top && footprint.overlaps(other.footprint);
    }
};

struct Occupant {
    enum class Kind { Structure, Ramp, Vehicle, Person };

    Kind kind = Kind::Structure;
    /// The LaneId of a ramp, the VehicleId of a vehicle, or the number of a person.
    std::uint32_t index = 0;
    Volume volume;
};

/// What takes up room, in a grid for finding neighbours.
class Occupancy {
public:
    enum class Slot : std::uint32_t {};

    Slot add(const Occupant& occupant);
    void move(Slot slot, const Volume& volume);
    void remove(Slot slot);

    /// Those that overlap a volume. The list is valid until the next call or change.
    std::vector<const Occupant*>& within(const Volume& volume) const;

private:
    struct Cells {
        int lowX = 0;
        int lowY = 0;
        int highX = -1;
        int highY = -1;

        bool operator==(const Cells&) const = default;
    };
    struct Entry {
        Occupant occupant;
        Cells cells;
        mutable std::uint64_t lastSearch = 0;
    };

    static Cells cellsOf(const Footprint& footprint);
    void file(Slot slot, const Cells& cells);

    std::vector<Entry> entries_;
    std::unordered_map<std::int64_t, std::vector<Slot>> grid_;
    mutable std::uint64_t searches_ = 0;
    mutable std::vector<const Occupant*> found_;
};

} // namespace simwright::cardeck
