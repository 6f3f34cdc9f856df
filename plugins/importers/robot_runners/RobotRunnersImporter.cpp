#include "Instance.h"

#include <simwright/Importer.h>
#include <simwright/Text.h>

#include <QFileInfo>

namespace simwright {
namespace {

constexpr int stepsIfUnknown = 1000;

class RobotRunnersImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        return {prop::integer("agents", 0, "How many robots. 0 is the instance's teamSize.").atLeast(0)};
    }

    Confidence probe(const QString& /*file*/, const QByteArray& head) const override
    {
        const QByteArray text = decodeText(head).trimmed();
        // Two of the three, so that an instance which lacks one is told so.
        const int keys =
            text.contains("\"mapFile\"") + text.contains("\"agentFile\"") + text.contains("\"taskFile\"");
        if (keys < 2)
            return Confidence::No;
        return text.startsWith('{') ? Confidence::Certain : Confidence::Likely;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& services) const override
    {
        const Instance instance = readInstance(file, services);
        const qint64 agents = options.integer("agents");
        const QJsonObject benchmark{{"kind", "lifelong"},
                                    {"robots", agents > 0 ? agents : instance.teamSize},
                                    {"agents_file", instance.agentFile},
                                    {"tasks_file", instance.taskFile},
                                    {"assignment", instance.assignment},
                                    {"revealed_per_robot", instance.revealedPerRobot}};
        const QJsonObject floor{{"source", "file"}, {"file", instance.mapFile}, {"blocked_letters", "@T"}};
        const QJsonObject world{{"type", "warehouse"},
                                {"motion", "grid"},
                                {"floor", floor},
                                {"handling_s", 0},
                                {"benchmark", benchmark}};
        QJsonArray strategies;
        if (instance.assignment == "pool")
            strategies.append(QJsonObject{{"id", "assigner"}, {"type", "least_travel_assigner"}});
        strategies.append(QJsonObject{{"id", "planner"}, {"type", "fleet_planner"}});
        return {{"name", QFileInfo(file).completeBaseName()},
                {"duration_s", stepsOfRound(file, services).value_or(stepsIfUnknown)},
                {"world", world},
                {"strategies", strategies}};
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::RobotRunnersImporter)
