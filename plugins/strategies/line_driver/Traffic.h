#pragma once

#include "Situation.h"

#include <optional>

namespace simwright::racing {

/// What the other cars leave to this one.
struct Room {
    /// An offset to keep to instead of the line.
    std::optional<double> lane;
    double speedLimit = HUGE_VAL;
};

/// Keeps track of the cars nearby. A sensor gives a car's distance exactly, but its bearing only to 10
/// degrees, so each is assumed to hold its offset until its sector says otherwise.
class Traffic {
public:
    explicit Traffic(const Briefing& briefing) : track_(briefing.track), car_(briefing.car) {}

    void observe(const Sensors& sensors, const Situation& now, const Line& centre);
    /// For a car that would go at `freeSpeed` on its line.
    Room room(const Situation& now, const Line& line, double freeSpeed);

private:
    struct Rival {
        TrackPlace place;
        Vec3 position;
        /// Along the centre line.
        double speed = 0;
        int sightings = 0;
        double unseenFor = 0;
        /// +1 if it is being passed on the left, -1 on the right, else 0.
        int side = 0;
    };
    struct Sighting;

    /// Moves the known car that fits it best. False if none does.
    bool recognise(const Sighting& sighting);
    void discover(const Sighting& sighting, const Situation& now, const Line& centre);
    double gapTo(const Rival& rival, const Situation& now) const;
    /// The most at which it would not run into that car.
    double speedBehind(const Rival& rival, const Situation& now, const Line& line) const;
    int sideToPass(const Rival& rival, const Situation& now) const;

    std::shared_ptr<const Track> track_;
    CarFigures car_;
    std::vector<Rival> rivals_;
};

} // namespace simwright::racing
