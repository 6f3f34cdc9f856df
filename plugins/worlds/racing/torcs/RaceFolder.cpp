#include "racing/torcs/RaceFolder.h"

#include "racing/bridge/Handover.h"
#include "racing/torcs/ParamsWriter.h"
#include "racing/torcs/TrackExport.h"
#include "racing/track/ParamsFile.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace simwright::racing {
namespace {

const QString raceName = QStringLiteral("Race");

void makeFolder(const QString& folder)
{
    if (!QDir().mkpath(folder))
        throw EngineFailure("the folder " + folder + " cannot be made");
}

void makeLink(const QString& target, const QString& link)
{
    makeFolder(QFileInfo(link).path());
    if (!QFileInfo(link).isSymLink() && !QFile::link(target, link))
        throw EngineFailure("the link " + link + " cannot be made");
}

ParamsSection readTorcsFile(const QString& file)
{
    try {
        return readParamsFile(file);
    } catch (const InputError& error) {
        throw EngineFailure(error.problem().text());
    }
}

void checkCar(const Installation& torcs, const ModuleCar& car)
{
    if (!torcs.hasModule(car.module)) {
        const QDir drivers(torcs.libraryFolder + "/drivers");
        throw EngineFailure(QStringLiteral("TORCS has no driver module '%1'; %2 holds: %3")
                                .arg(car.module, drivers.path(),
                                     drivers.entryList(QDir::Dirs | QDir::NoDotAndDotDot).join(", ")));
    }
    const ParamsSection description =
        readTorcsFile(torcs.dataFolder + "/drivers/" + car.module + '/' + car.module + ".xml");
    const ParamsSection* entry = description.find("Robots/index/" + QString::number(car.index));
    if (!entry)
        throw EngineFailure(
            QStringLiteral("TORCS's module '%1' has no car %2").arg(car.module).arg(car.index));
    if (entry->text("type").value_or("robot") != "robot")
        throw EngineFailure(QStringLiteral("TORCS's module '%1' is no robot").arg(car.module));
}

/// Robots look up their setups by this name. TORCS puts it in paths of a fixed length.
QString folderNameOf(const Track& track)
{
    static const QRegularExpression unusual("[^A-Za-z0-9_-]");
    return isTorcsTrack(track) ? QFileInfo(track.file).completeBaseName().replace(unusual, "_").left(60)
                               : "exported";
}

QString categoryOf(const Track& track)
{
    return track.category == "oval" || track.category == "dirt" ? track.category : "road";
}

} // namespace

RaceFolder::RaceFolder(const Installation& torcs, TorcsRace race)
    : race_(std::move(race)), folder_(QDir::tempPath() + "/simwright-torcs-XXXXXX")
{
    if (!folder_.isValid())
        throw EngineFailure("TORCS's private folder cannot be made: " + folder_.errorString());
    for (const ModuleCar& car : race_.grid) {
        if (std::ranges::count(race_.grid, car) > 1)
            throw EngineFailure(QStringLiteral("car %2 of the module '%1' is on the grid twice")
                                    .arg(car.module)
                                    .arg(car.index));
        if (car.module != bridge::moduleName)
            checkCar(torcs, car);
        addModule(torcs, car.module);
    }
    makeLink(torcs.libraryFolder + "/modules", libraries() + "/modules");
    addTrack(torcs);
    makeFolder(home() + "/results/race");
    ParamsWriter()
        .section({"Modules"})
        .text("track", "track")
        .text("simu", "simuv2")
        .save(home() + "/config/raceengine.xml");
    writeRace();
}

// TORCS finds a track only by name, so a data folder of links makes any track file an installed one.
void RaceFolder::addTrack(const Installation& torcs) const
{
    for (const QFileInfo& entry : QDir(torcs.dataFolder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (entry.fileName() != "tracks")
            makeLink(entry.filePath(), data() + '/' + entry.fileName());
    }
    const Track& track = *race_.track;
    const QString name = folderNameOf(track);
    const QString file = QStringList{data(), "tracks", categoryOf(track), name, name + ".xml"}.join('/');
    if (isTorcsTrack(track))
        makeLink(QFileInfo(track.file).absoluteFilePath(), file);
    else
        exportTrack(track, file);
}

void RaceFolder::addModule(const Installation& torcs, const QString& module) const
{
    const QString folder = "/drivers/" + module;
    if (module != bridge::moduleName)
        return makeLink(torcs.libraryFolder + folder, libraries() + folder);

    makeLink(bridgeFile(), libraries() + folder + '/' + module + ".so");
    ParamsWriter description;
    for (int index = 0; index < mostCars; ++index) {
        const QString name = QStringLiteral("Simwright %1").arg(index + 1);
        description.section({"Robots", "index", QString::number(index)})
            .text("name", name)
            .text("team", name)
            .text("car name", "car1-trb1");
    }
    description.save(home() + folder + '/' + module + ".xml");
}

void RaceFolder::writeRace() const
{
    ParamsWriter file;
    file.section({"Header"}).text("name", raceName);
    file.section({"Tracks", "1"})
        .text("name", folderNameOf(*race_.track))
        .text("category", categoryOf(*race_.track));
    file.section({"Races", "1"}).text("name", raceName);
    file.section({raceName})
        .text("type", "race")
        .number("laps", race_.laps)
        .text("starting order", "drivers list")
        .number("damage factor", race_.hasDamage ? 1 : 0)
        .number("fuel consumption factor", race_.burnsFuel ? 1 : 0);
    file.section({raceName, "Starting Grid"})
        .number("rows", 1)
        .number("distance to start", 25)
        .number("distance between columns", 10)
        .number("offset within a column", 20)
        .number("initial speed", 0)
        .number("initial height", 0.2);
    file.section({"Drivers"}).number("maximum number", double(race_.grid.size()));
    for (std::size_t slot = 0; slot < race_.grid.size(); ++slot) {
        file.section({"Drivers", QString::number(slot + 1)})
            .text("module", race_.grid[slot].module)
            .number("idx", race_.grid[slot].index);
    }
    file.save(raceFile());
}

std::vector<OfficialResult> RaceFolder::results() const
{
    constexpr double kmhPerMps = 3.6;
    const QFileInfoList files = QDir(home() + "/results/race").entryInfoList({"*.xml"}, QDir::Files);
    if (files.isEmpty())
        throw EngineFailure("TORCS ended without writing its results");
    const ParamsSection root = readTorcsFile(files.last().filePath());
    std::vector<OfficialResult> results;
    // The section's name is the track's title.
    for (const ParamsSection& track : root.sections) {
        const ParamsSection* ranks = track.find("Results/" + raceName + "/Rank");
        for (const ParamsSection& rank :
             ranks ? std::span(ranks->sections) : std::span<const ParamsSection>()) {
            const auto number = [&](const QString& key) {
                return std::clamp(rank.text(key).value_or("").toDouble(), 0.0, 1e9);
            };
            const auto car = std::ranges::find(
                race_.grid, ModuleCar{rank.text("module").value_or(""), int(number("idx"))});
            if (car != race_.grid.end())
                results.push_back({int(car - race_.grid.begin()), int(number("laps")), number("time"),
                                   number("best lap time"), number("dammages"),
                                   number("top speed") * kmhPerMps});
        }
    }
    if (results.size() != race_.grid.size())
        throw EngineFailure(QStringLiteral("TORCS's results have %1 of the %2 cars")
                                .arg(results.size())
                                .arg(race_.grid.size()));
    return results;
}

} // namespace simwright::racing
