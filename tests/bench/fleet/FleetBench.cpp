// Runs warehouses in continuous motion with simwright-cli: 1,000 robots for speed, and 200 among people, over
// many seeds, for safety. Times are those of the whole process. `bench_fleet speed` or `safety` runs one
// part.

#include "tests/bench/Measure.h"

#include <cstdio>
#include <map>

using namespace simwright;

namespace {

constexpr double speedTarget = 10;
/// Stage 4.3, with as many robots and rays, on a machine of the same kind.
constexpr double stageSpeed = 3.5;

Measured run(const QString& scenario, const QStringList& settings)
{
    const testing::Scratch scratch;
    QStringList command{testing::buildPath("bin/simwright-cli"), "run", testing::sourcePath(scenario),
                        "--json"};
    for (const QString& setting : settings)
        command << "--set" << setting;
    Measured measured = measure(command, scratch.path("summary.json"));
    if (measured.output.isEmpty())
        throw std::runtime_error("the run failed: " + command.join(' ').toStdString());
    return measured;
}

double metricOf(const Measured& measured, const QString& name)
{
    const QJsonValue value = measured.output["metrics"][name];
    if (!value.isDouble())
        throw std::runtime_error("the run has no metric " + name.toStdString());
    return value.toDouble();
}

double speedOf(const char* name, const QStringList& settings)
{
    const Measured measured = run("tests/bench/fleet/thousand.sim.json", settings);
    const double simulated = measured.output["sim_time_s"].toDouble();
    const double speed = simulated / measured.cpuSeconds;
    std::printf("%-22s %8.0f %8.2f %10.1f %8.0f %10.0f %10.0f\n", name, simulated, measured.cpuSeconds, speed,
                measured.peakMegabytes, metricOf(measured, "tasks_finished"),
                metricOf(measured, "collisions"));
    std::fflush(stdout);
    return speed;
}

bool measureSpeed()
{
    std::printf("%-22s %8s %8s %10s %8s %10s %10s\n", "1,000 robots", "sim s", "CPU s", "x realtime",
                "peak MB", "tasks", "collisions");
    const double speed = speedOf("12 rays at 10 Hz", {});
    speedOf("no ranging sensor", {"sensors.lidar.enabled=false"});
    speedOf("proximity at 10 Hz", {"sensors.lidar.enabled=false", "sensors.proximity.enabled=true"});
    std::printf("At least %.0f times real time with 12 rays (Stage: %.1f): %s\n\n", speedTarget, stageSpeed,
                speed >= speedTarget ? "met" : "MISSED");
    return speed >= speedTarget;
}

/// True if nothing touched and every order finished.
bool isSafe(const char* name, int seeds, const QStringList& settings)
{
    std::map<QString, double> sums;
    double leastGap = 1;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Measured measured =
            run("scenarios/warehouse/crowded.sim.json", settings + QStringList{QString("seed=%1").arg(seed)});
        for (const char* metric :
             {"collisions", "person_contacts", "orders_finished", "orders_open", "makespan_s"})
            sums[metric] += metricOf(measured, metric);
        leastGap = std::min(leastGap, metricOf(measured, "least_person_clearance_m"));
    }
    std::printf("%-22s %6d %10.0f %9.0f %8.2f %9.0f %6.0f %11.0f\n", name, seeds, sums["collisions"],
                sums["person_contacts"], leastGap, sums["orders_finished"], sums["orders_open"],
                sums["makespan_s"] / seeds);
    std::fflush(stdout);
    return sums["collisions"] + sums["person_contacts"] + sums["orders_open"] == 0 &&
           sums["orders_finished"] > 0;
}

bool measureSafety()
{
    std::printf("%-22s %6s %10s %9s %8s %9s %6s %11s\n", "200 robots, 20 people", "seeds", "collisions",
                "contacts", "least m", "finished", "open", "makespan s");
    const QString noLidar = "sensors.lidar.enabled=false";
    bool allAreSafe = isSafe("12 rays", 20, {});
    allAreSafe &= isSafe("proximity", 20, {noLidar, "sensors.proximity.enabled=true"});
    allAreSafe &=
        isSafe("narrow aisles, no GPS", 5, {"world.floor.aisle_cells=1", "sensors.gps.enabled=false"});
    if (isSafe("no ranging sensor", 1, {noLidar}))
        throw std::runtime_error("the floor is safe without sensors, so it shows nothing");
    std::printf("No touch, and every order finished: %s\n", allAreSafe ? "met" : "MISSED");
    return allAreSafe;
}

} // namespace

int main(int count, char** arguments)
{
    try {
        const QString part = count > 1 ? arguments[1] : "";
        if (count > 2 || !QStringList{"", "speed", "safety"}.contains(part))
            throw std::runtime_error("usage: bench_fleet [speed | safety]");
        const bool isFast = part == "safety" || measureSpeed();
        return (part == "speed" || measureSafety()) && isFast ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
