// Times TTI's experiment of 98 races on the embedded engine, beside real TORCS. By default TORCS runs 14 of
// them, and with --all every one.

#include "tests/bench/Measure.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

using namespace simwright;

namespace {

constexpr int steps = 7;
constexpr int allRaces = 2 * steps * steps;
constexpr double targetSeconds = 5;
constexpr double targetDifference = 0.03;

Measured runCli(const QStringList& arguments)
{
    const testing::Scratch scratch;
    QStringList command = QStringList{testing::buildPath("bin/simwright-cli")} + arguments << "--json";
    if (arguments[0] == "study")
        command << "--out" << scratch.path("out");
    const Measured measured = measure(command, scratch.path("summary.json"));
    if (measured.output.isEmpty())
        throw std::runtime_error("this failed: " + command.join(' ').toStdString());
    return measured;
}

/// The two races of one pair of SimpleDriver's constants, on one engine.
struct Variant {
    double maxSpeed = 0;
    double maxSpeedDistance = 0;
    std::array<double, 2> times{};
    double cpuSeconds = 0;

    double totalTime() const { return times[0] + times[1]; }
};

Variant race(const QString& engine, int speedStep, int distanceStep)
{
    Variant variant{127.5 + 7.5 * speedStep, 59.5 + 3.5 * distanceStep};
    QStringList arguments{"run", testing::sourcePath("scenarios/racing/simple-driver.sim.json")};
    for (const QString& setting : QStringList{
             "world.engine=" + engine, R"(world.races=[{"track": "michigan"}, {"track": "g-track-3"}])",
             "world.telemetry=off", "world.analysis.enabled=false",
             QStringLiteral("strategies.car1.max_speed_kmh=%1").arg(variant.maxSpeed),
             QStringLiteral("strategies.car1.max_speed_dist_m=%1").arg(variant.maxSpeedDistance)})
        arguments << "--set" << setting;
    const Measured measured = runCli(arguments);
    const QJsonValue metrics = measured.output["metrics"];
    variant.times = {metrics["car1.race1.total_time_s"].toDouble(),
                     metrics["car1.race2.total_time_s"].toDouble()};
    variant.cpuSeconds = measured.cpuSeconds;
    return variant;
}

double timeTheStudy()
{
    std::vector<double> seconds;
    for (int round = 0; round < 3; ++round) {
        const Measured study =
            runCli({"study", testing::sourcePath("scenarios/racing/tti-sweep.study.json"), "--jobs", "1"});
        if (study.output["runs"] != steps * steps)
            throw std::runtime_error("the study left runs out");
        seconds.push_back(study.cpuSeconds);
    }
    std::ranges::sort(seconds);
    return seconds[1];
}

bool compare(bool runsAll)
{
    const double embeddedSeconds = timeTheStudy();
    std::printf("TTI's experiment, in CPU time of all processes\n");
    std::printf("  embedded engine  %d races  %7.2f s (median of 3; target: at most %g)\n", allRaces,
                embeddedSeconds, targetSeconds);
    std::fflush(stdout);

    std::vector<Variant> embedded;
    std::vector<Variant> real;
    for (int speed = 0; speed < steps; ++speed) {
        for (int distance = 0; distance < steps; ++distance) {
            // The sample is the diagonal from the slowest variant to the quickest.
            if (runsAll || speed + distance == steps - 1) {
                embedded.push_back(race("embedded", speed, distance));
                real.push_back(race("torcs", speed, distance));
            }
        }
    }
    double realSeconds = 0;
    double worst = 0;
    for (std::size_t i = 0; i < real.size(); ++i) {
        realSeconds += real[i].cpuSeconds;
        for (const int track : {0, 1})
            worst = std::max(worst, std::abs(embedded[i].times[track] / real[i].times[track] - 1));
    }
    const int races = 2 * int(real.size());
    const double scaled = realSeconds * allRaces / races;
    std::printf("  real TORCS       %d races  %7.2f s", races, realSeconds);
    if (!runsAll)
        std::printf(", a sample that makes %.1f s for %d (--all runs them all)", scaled, allRaces);
    std::printf("\n  the embedded engine is %.1f times as quick\n", scaled / embeddedSeconds);
    std::printf("  the largest difference in these %d race times is %.2f%% (target: at most %g%%)\n", races,
                100 * worst, 100 * targetDifference);

    const auto winnerOf = [](const char* engine, const std::vector<Variant>& variants) {
        const auto best = std::ranges::min_element(variants, {}, &Variant::totalTime);
        std::printf("  the best %s: %g km/h and %g m, in %.3f s\n", engine, best->maxSpeed,
                    best->maxSpeedDistance, best->totalTime());
        return best - variants.begin();
    };
    const auto ownWinner = winnerOf("on the embedded engine", embedded);
    return winnerOf("on TORCS", real) == ownWinner && embeddedSeconds <= targetSeconds &&
           worst <= targetDifference;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        const bool isMet = compare(QCoreApplication::arguments().contains("--all"));
        std::puts(isMet ? "All targets are met." : "A target is missed.");
        return isMet ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
