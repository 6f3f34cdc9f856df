#pragma once

#include <simwright/cardeck/Controller.h>

namespace simwright::cardeck {

struct Incident {
    enum class Kind {
        /// It could not have stopped in time, and is halted at the point of contact.
        Collision,
        /// It has waited a long time at a place that is not for waiting.
        Stuck,
        /// Its light sends it to a deck that it cannot enter.
        Refusal,
        WrongLane,
    };

    Kind kind = Kind::Collision;
    VehicleId vehicle{};
    QString cause;
};

/// What happened in one step.
struct News {
    /// The vehicles whose state changed. One may be listed twice.
    std::vector<VehicleId> changed;
    std::vector<Notice> notices;
    std::vector<Incident> incidents;
};

} // namespace simwright::cardeck
