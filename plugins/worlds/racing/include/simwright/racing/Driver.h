#pragma once

#include <simwright/Strategy.h>
#include <simwright/racing/Cockpit.h>
#include <simwright/racing/Track.h>

namespace simwright::racing {

/// The main figures of the car, in SI units. The defaults are those of TORCS's car1-trb1.
struct CarFigures {
    /// Without fuel, which weighs 1 kg a litre.
    double mass = 1150;
    double fuel = 94;
    double length = 4.52;
    double width = 1.94;
    double wheelbase = 2.64;
    /// Of the rear wheels, which are driven.
    double wheelRadius = 0.3276;
    /// The front wheels' angle at a steer of 1.
    double steerLock = 0.366519;
    /// Times the surface's friction.
    double tyreGrip = 1.6;
    /// Newtons, over the square of the speed.
    double drag = 0.673;
    double downforce = 2.92;
    /// In true rpm.
    double revLimit = 9152;
    /// At 0, 1000, 2000 and on rpm.
    std::vector<double> torque = {100, 160, 190, 280, 350, 405, 443, 465, 483, 415, 360};
    /// From first gear up.
    std::vector<double> gearRatios = {3.0, 1.9, 1.4, 1.1, 0.9, 0.77};
    double finalDrive = 4.5;
};

/// What a driver is told before a race. One that races by its sensors alone needs only the stage.
struct Briefing {
    Stage stage = Stage::Unknown;
    /// Null if an outside server races on a track that is not known here.
    std::shared_ptr<const Track> track;
    CarFigures car;
    /// The id of the driver's strategy.
    QString id;
    /// In the race set, from 0.
    int race = 0;
    /// 0 if the race is limited in ticks alone.
    int laps = 0;
    /// From 0.
    int gridSlot = 0;
    int cars = 1;
};

enum class Outcome {
    /// It went the distance, or was still running when the race ended for all.
    Finished,
    /// The early stop retired it.
    Stopped,
    /// The engine removed it: for damage, an empty tank or too long a lap.
    Removed,
    /// A driver asked for a restart.
    Restarted,
    /// The engine failed.
    Failed,
    /// The run ended, or went on to another race, first.
    Unfinished,
};

/// One car's race, from its sensors alone.
struct Result {
    Outcome outcome = Outcome::Unfinished;
    /// From 1.
    int position = 0;
    /// Seconds from the start signal.
    double totalTime = 0;
    std::vector<double> lapTimes;
    double distance = 0;
    double damage = 0;
    double fuelUsed = 0;
    /// km/h.
    double topSpeed = 0;
    qint64 ticks = 0;
    qint64 offTrackTicks = 0;
};

/// Drives one car. Each driver of a scenario gets a car with its id, in the scenario's order on the grid.
///
/// A race is `begin`, then `sense` and `drive` by turns about every 20 ms, then `end`. One object drives all
/// the races of a run, so it can keep what it learnt in a warm-up. It never sees the other cars but through
/// its sensors. The world rejects a ray angle that is not a number.
class Driver : public Strategy {
public:
    static QString contract() { return QStringLiteral("racing.driver/1"); }

    virtual SensorSetup begin(const Briefing& briefing) = 0;
    /// The readings that the next `drive` will get, at the end of the tick before it. A driver that is also a
    /// Link sends them out here, and holds the run until the answer is in. So that a recording replays, it
    /// passes that answer on as the world's "drive" command, which replaces the next result of `drive`.
    virtual void sense(const Sensors& /*sensors*/) {}
    virtual Action drive(const Sensors& sensors) = 0;
    /// Comes when the race is over for all its cars. The next `begin` is in a later tick.
    /// `isLast`: this driver has no other race in this run. A run that is cut short closes its links first.
    virtual void end(const Result& /*result*/, bool /*isLast*/) {}
    /// Comes instead of `sense` when this car has finished or retired. Others may race on.
    virtual void leave(const Sensors& /*last*/) {}
};

} // namespace simwright::racing
