#pragma once

#include <simwright/cardeck/Controller.h>

namespace simwright::cardeck {

struct Disagreement {
    enum class Kind { Unexpected, Missing, WrongSize };

    Kind kind = Kind::Unexpected;
    QString text;
};

/// Compares one parking lane with the plan.
///
/// A detector now and then splits a vehicle or misses one. So where sensors hang above the place at which the
/// row of parked vehicles should end, their readings must bear a wrong count out.
class LaneAudit {
public:
    LaneAudit(const Voyage& voyage, LaneId lane);

    /// A vehicle that the plan puts here has set off.
    void expect(const Booking& vehicle);
    std::size_t due() const { return due_; }

    /// `tracks` are those in this lane. `allAreIn` says that nobody can still be on the way to it.
    std::optional<Disagreement> examine(std::span<const Track> tracks, const Situation& situation,
                                        bool allAreIn) const;

private:
    struct Eye {
        PostId post{};
        double along = 0;
        double height = 0;
        bool isPresenceOnly = false;
    };

    /// What the sound sensors show of the row's end.
    struct Evidence {
        bool watchesLane = false;
        bool watchesEnd = false;
        bool hasHeights = false;
        /// Something stands where the lane should still be free.
        bool standsBeyond = false;
        /// How far it lies beyond where it should, and how far short of that, at least.
        double tooLong = 0;
        double tooShort = 0;
    };

    static bool isSound(const Eye& eye, const Situation& situation);
    Evidence evidence(const Situation& situation) const;
    /// How many more of the sensors over a track read above a height than below it.
    int votesAbove(const Track& track, double height, const Situation& situation) const;
    std::optional<Disagreement> compareSizes(std::span<const Track> tracks, const Evidence& seen,
                                             const Situation& situation) const;

    double gap_;
    /// In the direction of travel.
    std::vector<Eye> eyes_;
    std::size_t due_ = 0;
    double highest_ = 0;
    /// Where the back of the last of them should be.
    double end_;
};

} // namespace simwright::cardeck
