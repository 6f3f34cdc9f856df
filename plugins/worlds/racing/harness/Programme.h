#pragma once

#include <simwright/racing/Driver.h>

namespace simwright::racing {

/// One entry of the race set.
struct Race {
    /// Null if it was not found, or if an outside server chooses it.
    std::shared_ptr<const Track> track;
    QString trackName;
    QString trackCategory;
    /// Why it cannot be run, or empty.
    QString obstacle;
    /// 0 if it is limited in ticks.
    int laps = 0;
    qint64 ticks = 0;
    /// The scenario path that a click on the track selects.
    QString item;
};

/// Every `ticks` ticks, a car that has covered less than `distance` in them is retired. 0 ticks is off.
struct EarlyStop {
    qint64 ticks = 0;
    double distance = 0;
};

enum class GridRotation { Off, EachRace, EverySlot };

/// One of the run's cars.
struct Competitor {
    QString id;
    /// Empty for one of our drivers.
    QString robot;
    int robotIndex = 0;
    /// A robot that runs each race alone, to compare with.
    bool isReference = false;

    bool isRobot() const { return !robot.isEmpty(); }
    /// The scenario path that a click on it selects.
    QString item() const { return isRobot() ? partOf("world", id) : "strategies." + id; }
};

/// What is to be raced, by whom, and by which rules.
struct Programme {
    /// The drivers, then the robots.
    std::vector<Competitor> cars;
    /// A circular list, never empty.
    std::vector<Race> races;
    int firstRace = 0;
    qint64 raceCount = 1;
    EarlyStop earlyStop;
    GridRotation rotation = GridRotation::Off;
    int warmUpLaps = 0;
    int qualifyingLaps = 0;
    /// What drivers are told in a scored race.
    Stage stage = Stage::Unknown;

    QStringList carIds() const;
};

/// The track and the length of a single race, and all of the race set.
Schema programmeProperties();

/// Loads every track, so that a wrong name shows before the first race. `needsTrack` is the engine's.
/// Throws InputError if no race can be run, and warns of each one that cannot.
Programme readProgramme(const Settings& world, const QStringList& drivers, bool needsTrack,
                        Services& services);

} // namespace simwright::racing
