#pragma once

#include "Gatekeeper.h"
#include "Marshal.h"

namespace simwright::warehouse::traffic {

/// Plans the steps of one fleet on one floor.
class Controller {
public:
    Controller(const Grid& grid, const MoveRules& rules, const Tuning& tuning, std::size_t robots,
               Random random);

    void step(const Traffic& traffic, std::span<Action> actions);

private:
    Tuning tuning_;
    Roads roads_;
    std::vector<bool> isBlocked_;
    Navigator navigator_;
    Gatekeeper gatekeeper_;
    Untangler untangler_;
    Marshal marshal_;
    Plan plan_;
    Negotiation negotiation_;
};

} // namespace simwright::warehouse::traffic
