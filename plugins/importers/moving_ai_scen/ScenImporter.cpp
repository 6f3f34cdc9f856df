#include <simwright/Importer.h>
#include <warehouse/benchmark/Scen.h>

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace simwright {
namespace {

QString mapBeside(const QString& file, const warehouse::Scen& scen)
{
    QString path = QFileInfo(file).dir().filePath(scen.mapName);
    if (!QFileInfo(path).isFile())
        throw InputError(file, linePlace(scen.rows.front().line),
                         QStringLiteral("the map '%1' is not in this file's folder: put it there, or give "
                                        "the option map")
                             .arg(scen.mapName));
    return path;
}

/// The run ends when the problem is solved, so this only decides when to give up. Crowds need the most.
double ampleSteps(const warehouse::Scen& scen)
{
    double longest = scen.rows.front().mapRows + static_cast<double>(scen.rows.front().mapColumns);
    for (const warehouse::ScenRow& row : scen.rows)
        longest = std::max(longest, row.length);
    return 1000 * std::ceil((10 * longest + 10 * static_cast<double>(scen.rows.size())) / 1000 + 1);
}

class ScenImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        return {prop::integer("agents", 0, "How many rows to use, from the top. 0 is all.").atLeast(0),
                prop::choice("planner", {"one_shot_planner", "fleet_planner", "astar_planner"},
                             "The strategy that moves the robots."),
                prop::file("map", "The .map file. Empty: the one that the rows name, in the same folder.")};
    }

    Confidence probe(const QString& file, const QByteArray& /*head*/) const override
    {
        return file.endsWith(".scen", Qt::CaseInsensitive) ? Confidence::Certain : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& /*services*/) const override
    {
        const auto scen = warehouse::readScen(file, static_cast<std::size_t>(options.integer("agents")));
        const QString map = options.text("map").isEmpty() ? mapBeside(file, scen) : options.text("map");
        const QJsonObject benchmark{
            {"kind", "one_shot"}, {"robots", static_cast<qint64>(scen.rows.size())}, {"scen_file", file}};
        const QJsonObject world{{"type", "warehouse"},
                                {"motion", "grid"},
                                {"floor", QJsonObject{{"source", "file"}, {"file", map}}},
                                {"benchmark", benchmark}};
        const QJsonArray charts{QJsonObject{{"id", "timeline"},
                                            {"title", "Timeline"},
                                            {"channels", QJsonArray{"*.activity"}},
                                            {"kind", "map"}},
                                QJsonObject{{"id", "on_goal"},
                                            {"title", "Robots on their goals"},
                                            {"channels", QJsonArray{"robots.on_goal"}}}};
        return {
            {"name", QFileInfo(file).completeBaseName()},
            {"duration_s", ampleSteps(scen)},
            {"world", world},
            {"charts", charts},
            {"strategies", QJsonArray{QJsonObject{{"id", "planner"}, {"type", options.text("planner")}}}}};
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::ScenImporter)
