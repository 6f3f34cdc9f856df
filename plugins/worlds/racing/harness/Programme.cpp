#include "Programme.h"

#include "racing/tools/DrawnTrack.h"
#include "racing/torcs/TrackExport.h"
#include "racing/track/InstalledTracks.h"
#include "racing/track/TrackFiles.h"

#include <QRegularExpression>

#include <algorithm>

namespace simwright::racing {
namespace {

constexpr double mostLaps = 100'000;
constexpr double mostTicks = 1e10;

Schema courseProperties(int laps, const QString& lapsHelp)
{
    return {
        prop::text("track", "",
                   "oval, road or dirt, or the name of an installed TORCS track, such as michigan."),
        prop::text("category", "", "Only for TORCS tracks that share a name: road, oval or dirt."),
        prop::file("track_file", "A TORCS track (.xml) or a TUM track (.csv), instead of a name."),
        prop::integer("laps", laps, lapsHelp).within(laps == 0 ? 0 : 1, mostLaps),
        prop::number("distance_m", 0, "m", "Above 0, it replaces the laps, and is rounded up to whole laps.")
            .within(0, 1e8),
        prop::integer("ticks", 0, "Above 0, the race lasts this many ticks, whatever the laps and distance.")
            .within(0, mostTicks),
    };
}

bool namesTrack(const Settings& entry)
{
    return !entry.text("track").trimmed().isEmpty() || !entry.text("track_file").isEmpty();
}

bool givesLength(const Settings& entry)
{
    return entry.integer("laps") > 0 || entry.number("distance_m") > 0 || entry.integer("ticks") > 0;
}

std::shared_ptr<const Track> trackInFile(const QString& file, Services& services)
{
    auto track = services.cached<Track>("racing/file/" + file, {file}, [&] { return readTrack(file); });
    for (const Problem& warning : track->warnings)
        services.warn(warning);
    return track;
}

std::shared_ptr<const Track> ownTrackNamed(const QString& name, Services& services)
{
    return services.cached<Track>("racing/own/" + name, {}, [&] { return ownTrack(name); });
}

std::shared_ptr<const Track> trackNamed(const Settings& entry, const Race& race, Services& services)
{
    if (ownTrackNames().contains(race.trackName))
        return ownTrackNamed(race.trackName, services);
    QString file;
    try {
        file = findInstalledTrack(race.trackName, race.trackCategory).file;
    } catch (const InputError& error) {
        throw InputError(entry.problem("track", error.problem().cause));
    }
    return trackInFile(file, services);
}

class RaceReader {
public:
    RaceReader(const Settings& world, bool needsTrack, Services& services)
        : world_(world), needsTrack_(needsTrack), services_(services)
    {
    }

    /// What `entry` leaves open is as in the world's own settings.
    Race read(const Settings& entry)
    {
        Race race;
        try {
            chooseTrack(race, namesTrack(entry) ? entry : world_);
            chooseLength(race, givesLength(entry) ? entry : world_);
        } catch (const InputError& error) {
            race.obstacle = error.problem().cause;
            if (error.problem().file != world_.problem({}, {}).file)
                race.obstacle = error.problem().text();
            problems.push_back(error.problem());
        }
        return race;
    }

    std::vector<Problem> problems;

private:
    void chooseTrack(Race& race, const Settings& entry) const
    {
        race.trackName = entry.text("track").trimmed();
        race.trackCategory = entry.text("category").trimmed();
        race.item = world_.path();
        const QString file = entry.text("track_file");
        if (!file.isEmpty() && !race.trackName.isEmpty())
            throw InputError(entry.problem("track", "there is a track_file too; leave one of them empty"));
        if (!file.isEmpty()) {
            race.track = trackInFile(file, services_);
        } else if (!race.trackName.isEmpty()) {
            try {
                race.track = trackNamed(entry, race, services_);
            } catch (const InputError&) {
                if (needsTrack_)
                    throw;
            }
        } else if (needsTrack_) {
            race.track = drawnTrack(world_);
            if (race.track)
                race.item = circuitOf(world_)->path();
            else
                race.track = ownTrackNamed("oval", services_);
        }
        if (race.trackName.isEmpty() && race.track)
            race.trackName = race.track->name;
        if (needsTrack_ && world_.text("engine") == "torcs")
            race.track = asInTorcs(race.track);
    }

    static void chooseLength(Race& race, const Settings& entry)
    {
        race.ticks = entry.integer("ticks");
        const double distance = entry.number("distance_m");
        if (race.ticks > 0)
            return;
        if (distance > 0 && !race.track)
            throw InputError(entry.problem("distance_m", "a distance needs a track whose length is known"));
        race.laps = distance > 0 ? static_cast<int>(std::ceil(distance / race.track->length()))
                                 : static_cast<int>(entry.integer("laps"));
    }

    const Settings& world_;
    bool needsTrack_;
    Services& services_;
};

std::vector<Race> readRaces(const Settings& world, bool needsTrack, Services& services)
{
    std::vector<Settings> entries = world.list("races");
    if (entries.empty())
        entries.push_back(world);
    RaceReader reader(world, needsTrack, services);
    std::vector<Race> races;
    for (const Settings& entry : entries)
        races.push_back(reader.read(entry));
    if (reader.problems.size() == races.size())
        throw InputError(reader.problems.front());
    for (Problem problem : reader.problems) {
        problem.severity = Severity::Warning;
        services.warn(problem);
    }
    return races;
}

std::vector<Competitor> readCars(const Settings& world, const QStringList& drivers)
{
    const QString file = world.problem({}, {}).file;
    if (drivers.size() > mostCars)
        throw InputError(file, "strategies",
                         QStringLiteral("there are %1 drivers, and a race takes at most %2")
                             .arg(drivers.size())
                             .arg(mostCars));
    std::vector<Competitor> cars;
    for (const QString& id : drivers)
        cars.push_back({id});

    static const QRegularExpression plainName("\\A[A-Za-z0-9_][A-Za-z0-9_-]*\\z");
    for (const Settings& row : world.list("robots")) {
        Competitor car{row.text("id"), row.text("module"), static_cast<int>(row.integer("index")),
                       row.text("role") == "reference"};
        if (!plainName.match(car.robot).hasMatch())
            throw InputError(row.problem("module", "expected the name of a TORCS robot, such as inferno"));
        if (std::ranges::find(cars, car.id, &Competitor::id) != cars.end())
            throw InputError(row.problem("id", QStringLiteral("another car is called '%1'").arg(car.id)));
        if (!car.isReference && world.text("engine") != "torcs")
            throw InputError(row.problem("role", "a robot can be an opponent only with the engine torcs"));
        cars.push_back(car);
    }
    if (std::ranges::all_of(cars, &Competitor::isReference))
        throw InputError(file, "strategies", "a race needs a driver; add one, such as simple_driver");
    return cars;
}

Stage stageOf(const QString& choice, bool hasEarlierStages)
{
    if (choice == "auto")
        return hasEarlierStages ? Stage::Race : Stage::Unknown;
    if (choice == "warm_up")
        return Stage::WarmUp;
    if (choice == "qualifying")
        return Stage::Qualifying;
    return choice == "race" ? Stage::Race : Stage::Unknown;
}

GridRotation rotationOf(const QString& choice)
{
    if (choice == "each_race")
        return GridRotation::EachRace;
    return choice == "every_slot" ? GridRotation::EverySlot : GridRotation::Off;
}

} // namespace

QStringList Programme::carIds() const
{
    QStringList ids;
    for (const Competitor& car : cars)
        ids.append(car.id);
    return ids;
}

Schema programmeProperties()
{
    Schema schema = courseProperties(2, "The length of a race.");
    const Schema more = {
        prop::table("races", courseProperties(0, "With no laps, distance or ticks, the world's own count."),
                    "A race set, run in order. A race without a track or a length takes the world's."),
        prop::integer("first_race", 1, "Where in the race set to begin, counting round it.").within(1, 1e9),
        prop::integer("race_count", 0, "How many races to run, round and round the set. 0 runs each once.")
            .within(0, 1e9),
        prop::group(
            "early_stop",
            {prop::integer("ticks", 0, "The interval. 0 stops nobody.").within(0, mostTicks),
             prop::number("min_distance_m", 0, "m", "What a car must cover in each interval.").atLeast(0)},
            "Retires cars that get nowhere."),
        prop::choice(
            "grid_rotation", {"off", "each_race", "every_slot"},
            "Each race: pole position goes to the back after each race. Every slot: each race is run "
            "as often as there are cars, so that all start once from each slot."),
        prop::integer("warm_up_laps", 0, "Laps that each driver does alone before a race, unscored.")
            .within(0, mostLaps),
        prop::integer("qualifying_laps", 0, "Laps that each car does alone. The best laps set the grid.")
            .within(0, mostLaps),
        prop::choice("stage", {"auto", "unknown", "race", "qualifying", "warm_up"},
                     "What drivers are told in a race. Auto is race after a warm-up or qualifying, and "
                     "otherwise unknown."),
        prop::table(
            "robots",
            {prop::text("id", "", "Names its results."),
             prop::text("module", "inferno", "One of TORCS's drivers: berniw, bt, inferno, olethros."),
             prop::integer("index", 3, "Which of the module's cars.").within(0, 99),
             prop::choice("role", {"opponent", "reference"},
                          "An opponent starts behind the drivers. A reference runs each race alone, "
                          "on TORCS whatever the engine.")},
            "TORCS's own robots."),
    };
    schema.insert(schema.end(), more.begin(), more.end());
    return schema;
}

Programme readProgramme(const Settings& world, const QStringList& drivers, bool needsTrack,
                        Services& services)
{
    Programme programme{readCars(world, drivers), readRaces(world, needsTrack, services)};
    const qint64 races = std::ssize(programme.races);
    programme.firstRace = static_cast<int>((world.integer("first_race") - 1) % races);
    programme.raceCount = world.integer("race_count") > 0 ? world.integer("race_count") : races;
    const Settings earlyStop = world.group("early_stop");
    programme.earlyStop = {earlyStop.integer("ticks"), earlyStop.number("min_distance_m")};
    programme.rotation = rotationOf(world.text("grid_rotation"));
    programme.warmUpLaps = static_cast<int>(world.integer("warm_up_laps"));
    programme.qualifyingLaps = static_cast<int>(world.integer("qualifying_laps"));
    programme.stage = stageOf(world.text("stage"), programme.warmUpLaps + programme.qualifyingLaps > 0);
    return programme;
}

} // namespace simwright::racing
