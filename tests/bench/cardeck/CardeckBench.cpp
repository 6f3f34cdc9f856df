// Runs the full ship with simwright-cli: as it is, recorded, with no sample reused, and with ten times the
// sensors. Times are those of the whole process.

#include "core/scenario/SensorRows.h"
#include "tests/bench/Measure.h"
#include "tests/support/host/Host.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>
#include <ctime>

using namespace simwright;

namespace {

constexpr double speedTarget = 200;
constexpr double memoryTargetMb = 1000;
constexpr double growthTarget = 12;

struct Figures {
    double speed = 0;
    double peakMegabytes = 0;
    double sensors = 0;
    /// Of the readings, in metres, summed over the rows.
    double meanRanges = 0;

    bool meetsTargets() const { return speed >= speedTarget && peakMegabytes < memoryTargetMb; }
};

QJsonObject withEachSensor(QJsonObject scenario, const std::function<void(QJsonObject&)>& change)
{
    QJsonArray sensors;
    for (const QJsonValue entry : scenario["sensors"].toArray()) {
        QJsonObject sensor = entry.toObject();
        change(sensor);
        sensors.append(sensor);
    }
    scenario["sensors"] = sensors;
    return scenario;
}

QJsonObject withSetting(const QJsonObject& scenario, const QString& key, const QJsonValue& value)
{
    return withEachSensor(scenario, [&](QJsonObject& sensor) { sensor[key] = value; });
}

/// Each row keeps its ends.
QJsonObject tenTimesAsDense(const QJsonObject& scenario)
{
    return withEachSensor(scenario, [](QJsonObject& sensor) {
        const std::vector<SensorEntry> members = expandSensor(sensor);
        sensor["row"] = QJsonObject{{"to", members.back().json["position"]},
                                    {"count", static_cast<qint64>(10 * members.size())}};
    });
}

Figures run(const char* name, const QJsonObject& scenario, bool records = false)
{
    const testing::Scratch scratch;
    QStringList command{testing::buildPath("bin/simwright-cli"), "run",
                        scratch.write("ship.sim.json", QJsonDocument(scenario).toJson()), "--json"};
    if (records)
        command << "--out" << scratch.path("out");
    const Measured measured = measure(command, scratch.path("summary.json"));
    if (measured.output.isEmpty())
        throw std::runtime_error(std::string("the run failed: ") + name);

    const QJsonObject metrics = measured.output["metrics"].toObject();
    const double simulated = measured.output["sim_time_s"].toDouble();
    Figures figures{simulated / measured.cpuSeconds, measured.peakMegabytes,
                    metrics["sensor_count"].toDouble()};
    for (const QJsonValue sensor : scenario["sensors"].toArray())
        figures.meanRanges += metrics["sensors." + sensor["id"].toString() + ".range.mean"].toDouble();
    std::printf("%-22s %8.0f %8.0f %8.0f %8.0f %8.2f %10.0f %8.0f", name, figures.sensors,
                metrics["most_vehicles_on_board"].toDouble(), metrics["vehicles_counted"].toDouble(),
                simulated, measured.cpuSeconds, figures.speed, figures.peakMegabytes);
    if (records)
        std::printf("   file %.0f MB",
                    static_cast<double>(QFileInfo(scratch.path("out/run.swrun")).size()) / 1e6);
    std::printf("\n");
    std::fflush(stdout);
    return figures;
}

/// What the editor does after each edit, while it holds the preview from before.
double previewMilliseconds(const QJsonObject& scenario)
{
    constexpr int edits = 50;
    Resources resources(testing::builtinRegistry());
    Preview preview = previewOf({scenario}, resources);
    const std::clock_t start = std::clock();
    for (int edit = 0; edit < edits; ++edit)
        preview = previewOf({scenario}, resources);
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / edits;
}

bool measureAll()
{
    const QJsonObject ship = testing::parseObject(
        testing::contentsOf(testing::sourcePath("scenarios/cardeck/full-ship.sim.json")));
    std::printf("%-22s %8s %8s %8s %8s %8s %10s %8s\n", "", "sensors", "on board", "counted", "sim s",
                "CPU s", "x realtime", "peak MB");
    const Figures plain = run("full-ship", ship);
    const Figures recorded = run("with --out", ship, true);
    const Figures dense = run("ten times the sensors", tenTimesAsDense(ship));

    QJsonObject stretch = ship;
    stretch["duration_s"] = 300;
    const Figures reusing = run("the first 300 s", stretch);
    // With no neighbour in hearing, cross-talk changes no reading, but the ranger measures at every firing.
    const QJsonObject listening = withSetting(stretch, "cross_talk", true);
    const Figures baseline = run("  no sample reused", withSetting(listening, "cross_talk_radius_m", 0));
    run("  all three effects",
        withSetting(withSetting(listening, "slant_echoes", true), "temperature", "world"));
    if (baseline.meanRanges != reusing.meanRanges || !(reusing.meanRanges > 0) ||
        dense.sensors != 10 * plain.sensors)
        throw std::runtime_error("the runs are not comparable");

    const bool isFast = plain.meetsTargets() && recorded.meetsTargets();
    const double growth = plain.speed / dense.speed;
    std::printf("At least %.0f times real time in under %.0f MB: %s\n", speedTarget, memoryTargetMb,
                isFast ? "met" : "MISSED");
    std::printf("Reuse makes the run %.1f times as fast\n", reusing.speed / baseline.speed);
    std::printf("Ten times the sensors cost %.1f times the time (target %.0f): %s\n", growth, growthTarget,
                growth <= growthTarget ? "met" : "MISSED");
    // Last, since a child's peak memory starts from its parent's.
    std::printf("The editor's preview takes %.1f ms\n", previewMilliseconds(ship));
    return isFast && growth <= growthTarget;
}

} // namespace

int main()
{
    try {
        return measureAll() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
