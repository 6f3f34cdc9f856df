#pragma once

#include <simwright/cardeck/Detector.h>
#include <simwright/cardeck/Planner.h>

namespace simwright::cardeck {

/// What the port tells the ship.
struct Notice {
    enum class Kind {
        /// It passed the check-in.
        Registered,
        /// It joined its loading lane.
        Waiting,
        /// It drove past the light of its loading lane.
        Released,
    };

    Kind kind = Kind::Registered;
    Time time{};
    VehicleId vehicle{};
};

/// What holds for a whole loading. The references stay valid until the next Controller::start.
struct Voyage {
    const Site& site;
    const CheckInList& vehicles;
    /// Empty if the scenario has no planner.
    const CargoPlan& plan;
    const Posts& posts;
};

struct Situation {
    Time now{};
    Phase phase = Phase::Loading;
    /// Those since the last call.
    std::span<const Notice> notices;
    /// The latest reading of each post, in metres. It is `notSent` if none came in this cycle.
    const List<PostId, double>& ranges;
    /// That of the scenario's first detector. With none, it has no tracks.
    const Picture& picture;
    /// From the ship's inclinometer, to starboard.
    double heelDeg = 0;
};

/// Watches the loading and sets the signals. A scenario may have several, which are called in its order.
///
/// `start` comes before the first tick, and again if the loading end changes. `control` comes every `cycle`,
/// after the detectors. Where the vehicles really are, and what their drivers intend, stays hidden.
/// A signal keeps its state until someone sets another, so a user can overrule a controller that sets only
/// what changes. `signalling` is the same object all through the run, and may also be read between ticks.
class Controller : public Strategy {
public:
    static QString contract() { return QStringLiteral("cardeck.controller/1"); }

    virtual void start(const Voyage& voyage) = 0;
    virtual void control(const Situation& situation, Signals& signalling) = 0;
    /// Called once at the end of the run: set the metrics here.
    virtual void finish() {}
};

} // namespace simwright::cardeck
