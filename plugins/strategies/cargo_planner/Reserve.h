#pragma once

#include "Access.h"

namespace simwright::cardeck {

/// Keeps room for the vehicles that have few lanes to choose from, such as motorcycles or rigs.
///
/// Each set of lanes that is some vehicle's whole choice has spare metres: its length, less that of all the
/// vehicles that can go nowhere else. Only a vehicle that could go elsewhere uses them up.
class Reserve {
public:
    using Spare = std::vector<double>;

    Reserve(const Site& site, const CheckInList& vehicles, const Access& access, double marginMetres);

    /// `waste` is the share of a vehicle's length that is reckoned to be lost at the end of each lane.
    Spare spareAtStart(double waste) const;
    bool allows(const Spare& spare, VehicleId vehicle, LaneId lane) const;
    void take(Spare& spare, VehicleId vehicle, LaneId lane) const;

private:
    struct Choice {
        std::vector<LaneId> lanes;
        double spare = 0;
        double longest = 0;
        /// For each lane, the other choices that a vehicle with this one draws on by parking there.
        List<LaneId, std::vector<std::size_t>> drawsOn;
    };

    std::vector<Choice> choices_;
    List<VehicleId, std::size_t> choiceOf_;
    List<VehicleId, double> lengths_;
};

} // namespace simwright::cardeck
