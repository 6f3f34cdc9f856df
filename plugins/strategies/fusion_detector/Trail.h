#pragma once

#include "Gauge.h"

namespace simwright::cardeck::fusion {

/// A post in its lane.
struct Station {
    PostId post{};
    double along = 0;
    Vec3 spot;
    Gauge* gauge = nullptr;
};

/// A sighting that belongs to a trail.
struct Contact {
    enum class State {
        Open,
        /// The post saw the vehicle's rear go by.
        Closed,
        /// It ended some other way, so its end tells nothing.
        Cut,
    };

    const Station* station = nullptr;
    Sighting sighting;
    State state = State::Open;
    /// Noise could have made it.
    bool isGlimpse = false;
    bool hasStopped = false;
    /// It came while the trail stood still, so it may be someone walking by.
    bool wokeTrail = false;
    bool isReported = false;

    double along() const { return station->along; }
    bool isOpen() const { return state == State::Open; }
};

/// The sightings that one thing left along a lane, and what follows from them.
class Trail {
public:
    explicit Trail(const Tuning& tuning) : tuning_(&tuning) {}

    /// In order along the lane. Never empty once the first has been added, until `remove` says so.
    std::vector<Contact>& contacts() { return contacts_; }
    const std::vector<Contact>& contacts() const { return contacts_; }
    Contact* contactAt(const Station& station);
    const Contact& front() const { return contacts_.back(); }
    bool isCovering() const;

    void add(const Contact& contact);
    /// False if that was its last.
    bool remove(const Station& station);
    /// Brings the open contacts up to date, and forgets old ones.
    void refresh();
    /// Call it after a contact has ended.
    void measure();

    /// Empty until two posts have seen it.
    std::optional<double> speed() const { return speed_; }
    std::optional<double> length() const { return length_; }
    /// Measured, or else typical of its height.
    double likelyLength() const;
    double height() const { return height_; }
    /// The longest stretch of its roof that could be level.
    double longestFlat() const;
    double meanSpeedAt(const Contact& contact) const;
    /// Where along the lane the posts were that its front reached at `time`, by its last speed if need be.
    double reachAt(double time) const;

    bool isProved() const;
    /// By its speed or length, which settle it for good.
    bool outdoesAPerson() const;
    /// By a profile that no person has, and that no stuck sensor gives.
    bool isStepped() const { return isStepped_; }
    bool isTall() const;
    /// Its height has changed under some post.
    bool isUneven() const { return isUneven_; }
    /// A looser test, for what is known to be a vehicle.
    bool hasVehicleShape() const;

private:
    void measureSpeed();
    void measureLength();

    const Tuning* tuning_;
    std::vector<Contact> contacts_;
    /// Of the contacts that were forgotten.
    double pastEvidence_ = 0;
    std::optional<double> speed_;
    std::optional<double> length_;
    double height_ = 0;
    /// The speed was measured across a stop, so it is lower than that at which the vehicle drove on.
    bool speedSpansAStop_ = false;
    bool isLengthSettled_ = false;
    bool isFast_ = false;
    bool isStepped_ = false;
    bool isUneven_ = false;
};

} // namespace simwright::cardeck::fusion
