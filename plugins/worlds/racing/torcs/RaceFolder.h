#pragma once

#include "racing/engine/Engine.h"
#include "racing/torcs/Installation.h"

#include <QTemporaryDir>

namespace simwright::racing {

/// A car as TORCS names it.
struct ModuleCar {
    QString module;
    int index = 0;

    bool operator==(const ModuleCar&) const = default;
};

struct TorcsRace {
    std::shared_ptr<const Track> track;
    int laps = 1;
    bool hasDamage = true;
    bool burnsFuel = true;
    std::vector<ModuleCar> grid;
};

/// All that one TORCS process reads and writes: a home, the race file, and links to the installation.
/// It is removed with the object. Its methods throw EngineFailure.
class RaceFolder {
public:
    /// Checks first what TORCS would crash on or pass over in silence.
    RaceFolder(const Installation& torcs, TorcsRace race);

    QString home() const { return folder_.filePath("home"); }
    QString libraries() const { return folder_.filePath("lib"); }
    QString data() const { return folder_.filePath("data"); }
    QString raceFile() const { return folder_.filePath("race.xml"); }
    QString logFile() const { return folder_.filePath("log.txt"); }

    /// What TORCS wrote as it ended.
    std::vector<OfficialResult> results() const;

private:
    void addTrack(const Installation& torcs) const;
    void addModule(const Installation& torcs, const QString& module) const;
    void writeRace() const;

    TorcsRace race_;
    QTemporaryDir folder_;
};

} // namespace simwright::racing
