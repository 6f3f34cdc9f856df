#pragma once

#include "Congestion.h"
#include "Field.h"
#include "Tuning.h"

namespace simwright::warehouse::traffic {

/// The fields that all robots share, and the tolls that they are made with.
///
/// Where a field for each goal would not fit in memory, neighbouring goals share that of a landmark among
/// them.
class Atlas {
public:
    Atlas(const Roads& roads, const MoveRules& rules, const Tuning& tuning, std::size_t robots);

    /// Learns from a step's traffic, and renews the oldest fields that are in use.
    void follow(std::span<const Traveller> robots);

    /// It leads to the goal's landmark.
    const SharedField& fieldTowards(CellId goal);
    bool isLandmark(CellId goal) const { return regions_[regionOf_[indexOf(goal)]].landmark == goal; }
    /// The most moves from a landmark to a goal that uses it.
    int regionRadius() const { return radius_; }

    const std::shared_ptr<const Tolls>& tolls() const { return tolls_; }
    FieldSearch& search() { return search_; }

private:
    struct Region {
        CellId landmark = CellId::None;
        SharedField field;
        std::size_t usedIn = 0;
    };

    void divide();
    void renewFields();

    const Roads& roads_;
    double congestionWeight_;
    FieldSearch search_;
    Tolls lanes_;
    Congestion congestion_;
    std::shared_ptr<const Tolls> tolls_;
    int radius_ = 0;
    std::vector<Region> regions_;
    std::vector<std::uint32_t> regionOf_;
    std::size_t step_ = 0;
    std::size_t nextToRenew_ = 0;
    /// In states to settle.
    std::ptrdiff_t renewalCredit_ = 0;
    std::size_t robots_;
};

} // namespace simwright::warehouse::traffic
