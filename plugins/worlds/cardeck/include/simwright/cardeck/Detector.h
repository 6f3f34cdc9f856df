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
    /// Where its axis meets the floor.
    Vec3 spot;
    /// It tells no distance: it reads 0 while something is there, and `height` otherwise.
    bool isPresenceOnly = false;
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

/// What one sensor can show of one vehicle's passage under it.
enum class Pattern {
    /// The floor was hidden for the length of a vehicle.
    Length,
    /// The heights were those of a vehicle's profile.
    Shape,
    /// It stood still there.
    Stopped,
    /// Its mean speed there was low, perhaps because it stopped.
    Slow,
};

/// The names in metrics and tables, in the order of Pattern.
inline const QStringList patternNames{"length", "shape", "stopped", "slow"};
constexpr std::size_t patternCount = 4;

/// A pattern in one passage. Report each at most once for a passage, as soon as it is sure.
struct Finding {
    Pattern pattern = Pattern::Length;
    PostId post{};
    /// When the vehicle came under the sensor, and when it was last seen there so far.
    Time begin{};
    Time end{};
    /// The number of its track. This and the measures are 0 where they are unknown.
    int track = 0;
    double length = 0;
    double height = 0;
    double speed = 0;
};

struct Readings {
    Time now{};
    Phase phase = Phase::Loading;
    /// The latest reading of each post, in metres. It is `notSent` if none came in this cycle.
    const List<PostId, double>& ranges;
};

/// Finds vehicles in the sensors' readings. A scenario may have several, which are scored side by side. The
/// LEDs and the controllers go by the first.
///
/// `start` comes before the first readings. It comes again if the loading end changes, and after the detector
/// has been run over a log to make traffic: forget everything then. `detect` comes every `cycle`, though long
/// gaps in a log are skipped. A detector sees the drawings and the readings. The vehicles, the check-in list,
/// the signals and the sensors' faults stay hidden, and so does whether the readings are simulated or real.
///
/// The world rejects a picture whose lists do not match the posts, an unknown post or lane, a measure that is
/// not finite, a track number that is below 1 or used twice, and a finding from the future.
class Detector : public Strategy {
public:
    static QString contract() { return QStringLiteral("cardeck.detector/1"); }

    /// The references stay valid until the next `start`.
    virtual void start(const Site& site, const Posts& posts) = 0;
    /// Appends what it has newly found, and updates `picture`. That is kept from call to call, and begins
    /// with every post sound and clear, and no tracks.
    virtual void detect(const Readings& readings, Picture& picture, std::vector<Finding>& found) = 0;
};

} // namespace simwright::cardeck
