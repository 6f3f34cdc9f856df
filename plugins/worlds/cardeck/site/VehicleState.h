#pragma once

#include "Footprint.h"

#include <simwright/cardeck/Detector.h>

namespace simwright::cardeck {

/// A rigid part of a vehicle, by its distances behind the vehicle's front.
struct Section {
    double front = 0;
    double rear = 0;

    double length() const { return rear - front; }
};

/// One section, or a tractor and a trailer that bend at the hitch.
struct Sections {
    std::array<Section, 2> parts;
    std::size_t count = 1;

    const Section* begin() const { return parts.data(); }
    const Section* end() const { return parts.data() + count; }
};

inline Sections sectionsOf(VehicleClass kind, const Build& build)
{
    if (kind != VehicleClass::LongHigh && kind != VehicleClass::LongLow)
        return {{{{0, build.length}}}, 1};
    const double hitch = build.length * (kind == VehicleClass::LongHigh ? 0.18 : 0.52);
    return {{{{0, hitch}, {hitch, build.length}}}, 2};
}

/// Where a vehicle really is. Only the world and its scoring know this.
struct VehicleState {
    enum class Stage { Expected, Queueing, Ashore, OnBoard, Gone };

    Stage stage = Stage::Expected;
    /// While on board: the deck under its front.
    DeckId deck{};
    /// One for each of its sections, the front one first.
    std::array<Footprint, 2> footprints;
    std::size_t sectionCount = 1;
    /// Where its middle is, while that is in a lane.
    std::optional<LanePlace> place;
    /// In m/s.
    double speed = 0;
    /// It stands where it means to stay.
    bool isParked = false;

    std::span<const Footprint> parts() const { return {footprints.data(), sectionCount}; }
};

/// All vehicles at one instant.
struct Truth {
    const CheckInList& vehicles;
    const List<VehicleId, VehicleState>& states;
    /// Those whose state changed in the last step.
    std::span<const VehicleId> changed;
};

} // namespace simwright::cardeck
