#include "racing/torcs/RaceFolder.h"

#include "racing/bridge/Handover.h"
#include "racing/track/ParamsFile.h"

#include <QDir>
#include <QRegularExpression>
#include <QXmlStreamWriter>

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

class ParamsWriter {
public:
    ParamsWriter() : xml_(&text_)
    {
        xml_.setAutoFormatting(true);
        xml_.writeStartDocument();
        xml_.writeStartElement("params");
        xml_.writeAttribute("name", "Simwright");
    }

    /// Leaves the sections that are open, and opens each of `path`.
    ParamsWriter& section(const QStringList& path)
    {
        const auto shared = std::ranges::mismatch(open_, path).in1 - open_.begin();
        for (; open_.size() > shared; open_.removeLast())
            xml_.writeEndElement();
        for (const QString& name : path.mid(shared)) {
            xml_.writeStartElement("section");
            xml_.writeAttribute("name", name);
        }
        open_ = path;
        return *this;
    }

    ParamsWriter& text(const QString& key, const QString& value) { return add("attstr", key, value); }
    ParamsWriter& number(const QString& key, double value)
    {
        return add("attnum", key, QString::number(value, 'g', 10));
    }

    void save(const QString& path)
    {
        xml_.writeEndDocument();
        makeFolder(QFileInfo(path).path());
        QFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(text_) != text_.size() || !file.flush())
            throw EngineFailure(path + " cannot be written: " + file.errorString());
    }

private:
    ParamsWriter& add(const QString& element, const QString& key, const QString& value)
    {
        xml_.writeEmptyElement(element);
        xml_.writeAttribute("name", key);
        xml_.writeAttribute("val", value);
        return *this;
    }

    QByteArray text_;
    QXmlStreamWriter xml_;
    QStringList open_;
};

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
QString trackNameOf(const QString& file)
{
    static const QRegularExpression unusual("[^A-Za-z0-9_-]");
    return QFileInfo(file).completeBaseName().replace(unusual, "_").left(60);
}

} // namespace

RaceFolder::RaceFolder(const Installation& torcs, TorcsRace race)
    : race_(std::move(race)), folder_(QDir::tempPath() + "/simwright-torcs-XXXXXX")
{
    if (!folder_.isValid())
        throw EngineFailure("TORCS's private folder cannot be made: " + folder_.errorString());
    if (race_.trackCategory.isEmpty())
        race_.trackCategory = "road";
    race_.trackCategory = trackNameOf(race_.trackCategory);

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
    const QFileInfo file(race_.trackFile);
    const QString name = trackNameOf(race_.trackFile);
    makeLink(file.absoluteFilePath(),
             QStringList{data(), "tracks", race_.trackCategory, name, name + ".xml"}.join('/'));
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
        .text("name", trackNameOf(race_.trackFile))
        .text("category", race_.trackCategory);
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
