#include "racing/harness/Scenario.h"
#include "racing/track/ParamsFile.h"

#include <simwright/Importer.h>
#include <simwright/Text.h>

#include <QFileInfo>
#include <QRegularExpression>

#include <map>

namespace simwright::racing {
namespace {

/// 0 if it is left out.
double amount(const ParamsSection& section, const QString& key)
{
    const double value = section.number(key).value_or(0);
    if (value < 0)
        section.fail(QStringLiteral("'%1' cannot be negative").arg(key), key);
    return value;
}

double count(const ParamsSection& section, const QString& key)
{
    const double value = amount(section, key);
    if (value != std::floor(value))
        section.fail(QStringLiteral("'%1' must be a whole number").arg(key), key);
    return value;
}

/// A misspelt key would otherwise change the races without a word.
void warnOfUnknownKeys(const ParamsSection& section, const QStringList& known, Services& services)
{
    for (const ParamsSection::Attribute& attribute : section.attributes) {
        if (!known.contains(attribute.name))
            services.warn({attribute.file, linePlace(attribute.line),
                           QStringLiteral("'%1' is ignored; the keys here are %2")
                               .arg(attribute.name, known.join(", ")),
                           Severity::Warning});
    }
}

QJsonObject raceOf(const ParamsSection& section, Services& services)
{
    warnOfUnknownKeys(section, {"track", "category", "laps", "distance"}, services);
    const QString track = section.text("track").value_or(QString()).trimmed();
    if (track.isEmpty())
        section.fail(QStringLiteral("race %1 has no 'track'").arg(section.name));
    QJsonObject race{{"track", track}};
    if (const QString category = section.text("category").value_or(QString()).trimmed(); !category.isEmpty())
        race["category"] = category;

    const double laps = count(section, "laps");
    const double distance = amount(section, "distance");
    if ((laps > 0) == (distance > 0))
        section.fail(QStringLiteral("race %1 needs either 'laps' or 'distance' above 0%2")
                         .arg(section.name, laps > 0 ? ", not both" : ""));
    race[laps > 0 ? "laps" : "distance_m"] = laps > 0 ? laps : distance;
    return race;
}

QJsonArray racesOf(const ParamsSection& root, Services& services)
{
    const ParamsSection* list = root.find("Races");
    if (!list || list->sections.empty())
        (list ? *list : root).fail("a race set needs a section 'Races' with at least one race");
    std::map<int, QJsonObject> byNumber;
    for (const ParamsSection& section : list->sections) {
        bool isNumber = false;
        const int number = section.name.toInt(&isNumber);
        if (!isNumber || !byNumber.emplace(number, raceOf(section, services)).second)
            section.fail(
                QStringLiteral("races are named 1, 2 and on, each once, not '%1'").arg(section.name));
    }
    QJsonArray races;
    for (const auto& [number, race] : byNumber)
        races.append(race);
    return races;
}

class RaceSetImporter final : public ImporterPlugin {
public:
    Schema properties() const override { return {driverCountOption()}; }

    Confidence probe(const QString& /*file*/, const QByteArray& head) const override
    {
        const QString text = QString::fromUtf8(decodeText(head));
        const auto has = [&](const QString& names) {
            return text.contains(QRegularExpression(R"(name\s*=\s*["']()" + names + R"()["'])"));
        };
        // TORCS's own race files have "Races" too, but keep their tracks in "Tracks".
        return text.contains("<params") && has("Races|maxticks") && !has("Tracks") ? Confidence::Likely
                                                                                   : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& services) const override
    {
        const ParamsSection root = readParamsFile(file);
        QJsonObject world{{"races", racesOf(root, services)}};
        QString name;
        if (const ParamsSection* header = root.find("Header")) {
            warnOfUnknownKeys(*header, {"id", "mindist", "maxticks"}, services);
            name = header->text("id").value_or(QString()).trimmed();
            const double ticks = count(*header, "maxticks");
            const double distance = amount(*header, "mindist");
            if (ticks > 0)
                world["early_stop"] = QJsonObject{{"ticks", ticks}, {"min_distance_m", distance}};
        }
        return scenarioOf(name.isEmpty() ? QFileInfo(file).completeBaseName() : name, world, options);
    }
};

} // namespace
} // namespace simwright::racing

SIMWRIGHT_PLUGIN(simwright::racing::RaceSetImporter)
