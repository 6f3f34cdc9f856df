#include "core/study/layout/Candidates.h"

#include "core/registry/Suggestion.h"
#include "core/scenario/Json.h"
#include "core/scenario/Path.h"
#include "core/scenario/ScenarioSchema.h"
#include "core/scenario/SensorRows.h"

#include <QRegularExpression>
#include <QSet>

namespace simwright::study::layout {
namespace {

/// The ids of the sensors and rows that "candidates" stands for.
QSet<QString> namedIds(const QJsonArray& sensors, const Settings& method)
{
    QStringList ids = itemNames(sensors);
    for (const QJsonValue sensor : sensors) {
        for (const SensorEntry& entry : expandSensor(sensor.toObject()))
            ids.append(entry.id);
    }
    const QStringList patterns = namesIn(method.text("candidates"));
    QStringList named = patterns.isEmpty() ? ids : QStringList();
    for (const QString& pattern : patterns) {
        const QStringList matches = ids.filter(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive));
        if (matches.isEmpty())
            throw InputError(method.problem("candidates", "the scenario has no sensor '" + pattern + '\'' +
                                                              suggestion(pattern, ids)));
        named += matches;
    }
    return {named.begin(), named.end()};
}

} // namespace

QStringList namesIn(const QString& text)
{
    static const QRegularExpression separator("[,;\\s]+");
    return text.split(separator, Qt::SkipEmptyParts);
}

Schema Candidates::properties()
{
    return {prop::text("candidates", "",
                       "The sensors, rows or members of rows that may be dropped, with commas between. A * "
                       "stands for any text. Empty takes all."),
            prop::flag("include_disabled", false, "Disabled sensors are candidates too.")};
}

Candidates::Candidates(const Scenario& scenario, const Settings& method) : scenario_(scenario.json)
{
    const QJsonArray sensors = scenario.json[paths::sensors].toArray();
    const QSet<QString> named = namedIds(sensors, method);
    Group singles;
    for (const QJsonValue sensor : sensors) {
        Group row;
        for (const SensorEntry& entry : expandSensor(sensor.toObject())) {
            const bool isEnabled = entry.json["enabled"].toBool(true);
            const bool isNamed = named.contains(entry.id) || named.contains(sensor["id"].toString());
            if (isNamed && (isEnabled || method.flag("include_disabled"))) {
                (isRow(sensor.toObject()) ? row : singles).push_back(places_.size());
                places_.push_back({entry.id, entry.path, isEnabled});
            } else if (isEnabled) {
                ++others_;
            }
        }
        field_.rows.push_back(std::move(row));
    }
    if (places_.empty())
        throw InputError(method.problem(
            "candidates", sensors.isEmpty() ? "the scenario has no sensors: place one wherever one could go"
                                            : "all of them are disabled: set include_disabled"));
    field_.rows.push_back(std::move(singles));
    std::erase(field_.rows, Group());
    field_.size = places_.size();
    field_.fewest = others_ > 0 ? 0 : 1;
}

QStringList Candidates::idsOf(const Choice& choice) const
{
    QStringList ids;
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (choice[i])
            ids.append(places_[i].id);
    }
    return ids;
}

std::vector<Assignment> Candidates::assignmentsOf(const Choice& choice) const
{
    std::vector<Assignment> assignments;
    // One assignment for each row keeps a request short, however many members change.
    std::map<QString, QJsonObject> rowChanges;
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const Place& place = places_[i];
        if (place.isEnabled == choice[i])
            continue;
        if (entryPath(place.path) == place.path)
            assignments.push_back({joinPath(place.path, "enabled"), choice[i]});
        else
            rowChanges[parentPath(place.path)].insert(lastKey(place.path),
                                                      QJsonObject{{"enabled", choice[i]}});
    }
    for (const auto& [path, changes] : rowChanges)
        assignments.push_back({path, merged(valueAt(scenario_, path).toObject(), changes)});
    return assignments;
}

} // namespace simwright::study::layout
