#pragma once

#include "warehouse/continuous/Floor.h"
#include "warehouse/continuous/Guidance.h"

#include <set>

namespace simwright::warehouse {

class People;

/// Judges contacts from where the bodies are. It knows nothing of plans, reservations or readings.
class Referee {
public:
    explicit Referee(const Fleet& fleet);

    /// Halts the robots that run into each other during the tick, and counts the touches.
    void judgeRobots(const Tick& tick);
    void judgePeople(const People& people, const Tick& tick);
    /// Where the robots are at the end of the last tick.
    const Buckets& robotPlaces() const { return places_; }
    void finish();

private:
    /// One kind of pair.
    struct Tally {
        /// Wider gaps are not measured.
        double leastGap = 1;
        std::size_t touches = 0;
        std::set<std::pair<std::size_t, std::size_t>> touching;

        /// True at the start of a touch.
        bool add(std::size_t one, std::size_t other, double gap);
    };

    void locateRobots();
    bool haltIfTheyMeet(Chassis& one, Chassis& other, const Tick& tick) const;
    void report(const Tick& tick, const QString& kind, const Robot& robot, const QString& other);

    Fleet fleet_;
    Buckets places_;
    Tally robots_;
    Tally walls_;
    Tally people_;
};

/// How far bodies give when they are pressed together, as a share of their distance. Their facets lie
/// inside their circles, and would otherwise not quite touch.
constexpr double softness = 0.025;

} // namespace simwright::warehouse
