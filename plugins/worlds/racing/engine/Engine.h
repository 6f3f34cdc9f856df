#pragma once

#include <simwright/racing/Driver.h>

namespace simwright::racing {

/// A car on the grid: one of our drivers, or one of TORCS's own robots.
struct Entrant {
    QString id;
    SensorSetup sensors;
    /// A TORCS driver module such as "inferno", or empty for one of our drivers.
    QString robot;
    int robotIndex = 0;

    bool isRobot() const { return !robot.isEmpty(); }
};

struct RaceSetup {
    /// Null only for an engine that does not need it: see Engine::needsTrack.
    std::shared_ptr<const Track> track;
    /// As the user named it, and its file. Either may be empty.
    QString trackName;
    QString trackCategory;
    QString trackFile;
    Stage stage = Stage::Unknown;
    /// At least 1. The harness may retire cars sooner.
    int laps = 1;
    /// In grid order, which is also the order of every span below. At most `mostCars` are our drivers.
    std::vector<Entrant> grid;
};

enum class CarStatus {
    Racing,
    /// The engine flagged it off. An engine may leave that to the harness, which counts the laps itself.
    Finished,
    /// For damage, an empty tank or too long a lap.
    Removed,
};

/// Where a car is, in the frame of the Track.
struct Placement {
    /// Of the centre of gravity, Sensors::z above the surface.
    Vec3 position;
    /// As in Quat::fromRollPitchYaw. The yaw need not be wrapped.
    Vec3 rollPitchYaw;
    /// In m/s, in the world frame.
    Vec3 velocity;
};

struct CarState {
    Sensors sensors;
    Placement placement;
    CarStatus status = CarStatus::Racing;
    /// False for a robot of which the engine sees nothing until the results.
    bool isObserved = true;
};

/// The engine's own account of a car. The harness takes it for robots, and for a last lap that the sensors
/// missed.
struct OfficialResult {
    /// Its place in RaceSetup::grid.
    int car = 0;
    int laps = 0;
    double totalTime = 0;
    /// 0 if no lap counted.
    double bestLap = 0;
    double damage = 0;
    /// km/h.
    double topSpeed = 0;
};

/// An unknown track, a missing module, a crash or a hang. It costs the race, and the run goes on.
class EngineFailure : public std::runtime_error {
public:
    explicit EngineFailure(const QString& cause) : std::runtime_error(cause.toStdString()) {}
};

/// Runs races, one after another: `start`, any number of `tick`, then `finish` or `abandon`.
/// The editor makes one after each edit, so a constructor is quick and starts no process.
/// All but `abandon` and the destructor may throw EngineFailure, after which `abandon` is called.
class Engine {
public:
    virtual ~Engine() = default;

    virtual CarFigures figures() const { return {}; }
    /// False if it can race on a track that was not found here, as an outside server can.
    virtual bool needsTrack() const { return true; }

    /// Afterwards `cars` has the first readings of the countdown, at -0.982 s.
    virtual void start(const RaceSetup& setup) = 0;
    /// Applies the actions, advances to the next readings, and returns the time between: about 20 ms.
    /// Actions of robots and of cars that are out are to be ignored, and so is Action::restart.
    virtual Time tick(std::span<const Action> actions) = 0;
    /// The span stays valid, at the same address, from `start` until `finish` or `abandon`.
    virtual std::span<const CarState> cars() const = 0;
    /// The car has finished or was stopped. It should no longer be in the others' way.
    virtual void retire(int car) = 0;
    /// Comes when no observed car races any more. Robots that are not observed may run to their end here.
    virtual std::vector<OfficialResult> finish() { return {}; }
    /// Ends the race at once: for a restart, a failure, or the end of the run.
    virtual void abandon() noexcept {}
};

} // namespace simwright::racing
