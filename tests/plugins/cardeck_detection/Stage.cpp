#include "Stage.h"

#include <simwright/Random.h>

#include <algorithm>

namespace simwright::testing {
namespace {

constexpr double ceiling = 2.4;
constexpr double beamRadius = 0.3;
const std::map<QString, double> rows{{"a", 2}, {"b", 4.7}};

double heightUnder(const Actor& actor, double x, double y, double time)
{
    if (std::abs(actor.y(time) - y) > actor.width / 2 + beamRadius)
        return 0;
    const double behind = actor.x(time) - x;
    double highest = 0;
    for (std::size_t i = 0; i + 1 < actor.outline.size(); ++i) {
        const auto [near, nearHeight] = actor.outline[i];
        const auto [far, farHeight] = actor.outline[i + 1];
        const double from = std::max(near, behind - beamRadius);
        const double to = std::min(far, behind + beamRadius);
        for (const double end : {from, to}) {
            if (from <= to)
                highest = std::max(highest, std::lerp(nearHeight, farHeight, (end - near) / (far - near)));
        }
    }
    return highest;
}

QByteArray logOf(const Stage& stage)
{
    Random random(stage.seed, "stage");
    QByteArray text = "time";
    for (const auto& [row, y] : rows) {
        for (int i = 0; i < Stage::rowLength; ++i)
            text += QStringLiteral(",%1_%2 (m)").arg(row).arg(i + 1).toUtf8();
    }
    for (int step = 0; step <= stage.duration * 10; ++step) {
        const double time = step / 10.0;
        text += '\n' + QByteArray::number(time, 'f', 1);
        for (const auto& [row, y] : rows) {
            for (int i = 0; i < Stage::rowLength; ++i) {
                double range = ceiling;
                for (const Actor& actor : stage.actors)
                    range = std::min(range, ceiling - heightUnder(actor, 2 + 3.2 * i, y, time));
                if (random.chance(stage.outlierShare))
                    range = random.uniform(0, 6.5);
                if (stage.fault)
                    range = stage.fault(row + '_' + QString::number(i + 1), time, range);
                text += ',' + (isNotSent(range) ? QByteArray() : QByteArray::number(range, 'f', 1));
            }
        }
    }
    return text + '\n';
}

} // namespace

std::function<double(double)> driving(double start, double speed, double end)
{
    return [=](double time) { return std::min((time - start) * speed, end); };
}

FinishedRun Stage::run() const
{
    const Scratch folder;
    folder.write("log.csv", logOf(*this));
    QJsonArray objects = lanes;
    QJsonArray sensors;
    objects.append(
        parseObject(R"({"id": "floor", "type": "deck", "outline": [[-9,0], [70,0], [70,9], [-9,9]]})"));
    for (const auto& [row, y] : rows) {
        if (lanes.isEmpty())
            objects.append(QJsonObject{
                {"id", row}, {"type", "lane"}, {"points", QJsonArray{QJsonArray{0, y}, QJsonArray{60, y}}}});
        sensors.append(
            QJsonObject{{"id", row},
                        {"type", "ultrasonic"},
                        {"position", QJsonArray{2, y, ceiling}},
                        {"rotation_deg", QJsonArray{0, 90, 0}},
                        {"row", QJsonObject{{"to", QJsonArray{2 + 3.2 * (rowLength - 1), y, ceiling}},
                                            {"count", rowLength}}}});
    }
    QJsonObject ownReplay = replay;
    ownReplay["log"] = "log";
    QJsonObject scenario = parseObject(R"({"format": 1, "logs": [{"id": "log", "file": "log.csv"}],
                                           "strategies": [{"id": "detector", "type": "fusion_detector"}]})");
    scenario["duration_s"] = duration;
    scenario["sensors"] = sensors;
    scenario["world"] = QJsonObject{{"type", "cardeck"},
                                    {"ship", QJsonObject{{"enabled", false}}},
                                    {"replay", ownReplay},
                                    {"objects", objects}};
    return runScenario(scenario, folder.path());
}

double metric(const FinishedRun& run, const QString& name)
{
    const auto found = run.summary.metrics.find(name);
    return found == run.summary.metrics.end() ? notSent : found->second;
}

std::vector<Event> eventsOf(const FinishedRun& run, const QString& kind)
{
    std::vector<Event> events;
    run.record->read([&](const Catalog& catalog) {
        std::ranges::copy_if(catalog.events, std::back_inserter(events),
                             [&](const Event& event) { return event.kind == kind; });
    });
    return events;
}

double greatestOf(const FinishedRun& run, const QString& channel)
{
    const Signal& signal = run.channel(channel);
    double greatest = 0;
    for (std::size_t i = 0; i < signal.size(); ++i)
        greatest = std::max(greatest, signal.values(i)[0]);
    return greatest;
}

QJsonObject shipped(const QString& name, const QJsonObject& world)
{
    QJsonObject scenario = parseObject(contentsOf(sourcePath("scenarios/cardeck/" + name + ".sim.json")));
    QJsonObject changed = scenario["world"].toObject();
    for (auto setting = world.begin(); setting != world.end(); ++setting)
        changed[setting.key()] = setting.value();
    scenario["world"] = changed;
    return scenario;
}

FinishedRun runShipped(const QJsonObject& scenario)
{
    return runScenario(scenario, sourcePath("scenarios/cardeck"));
}

} // namespace simwright::testing
