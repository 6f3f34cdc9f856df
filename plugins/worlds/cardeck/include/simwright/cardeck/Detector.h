#pragma once

#include <simwright/Strategy.h>
#include <simwright/cardeck/Signals.h>

namespace simwright::cardeck {

/// The ship's system takes the readings, and calls its strategies, this often.
constexpr Time cycle = std::chrono::milliseconds(100);

/// A reading as the six bits that are sent: 0 up to 20 cm, 1 up to 30 cm, and so on to 63 beyond 640 cm.
inline int sixBitCode(double metres)
{
    return static_cast<int>(std::clamp(std::ceil(metres * 10 - 2 - 1e-6), 0.0, 63.0));
}

enum class PostId : std::uint32_t {};

struct LanePlace {
    LaneId lane{};
    double along = 0;
};

/// A sensor that looks down on a deck.
struct Post {
    QString id;
    DeckId deck{};
    Vec3 position;
    /// Its distance from the floor, by the drawings.
    double height = 0;
    /// The lane that it hangs over, if any.
    std::optional<LanePlace> over;
    /// That lane, and those that are reached through it.
    std::vector<LaneId> leadsTo;
    QString item;
};

using Posts = List<PostId, Post>;

enum class Health { Sound, Stuck, Noisy, Dead };

/// One vehicle, as a detector believes it to be.
struct Track {
    /// Counts up from 1, and is never reused.
    int number = 0;
    LaneId lane{};
    /// Of its middle.
    double along = 0;
    double length = 0;
    double height = 0;
    double speed = 0;
    bool isStanding = false;
};

/// What a detector believes at one instant.
struct Picture {
    List<PostId, Health> health;
    /// Whether a vehicle stands under each sensor.
    List<PostId, bool> standing;
    /// The vehicles on board. Their number is `vehicles_counted`.
    std::vector<Track> tracks;
};

} // namespace simwright::cardeck
