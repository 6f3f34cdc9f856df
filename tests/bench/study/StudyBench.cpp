// Measures what a study costs beyond its runs: on two cores, for each run, and in memory.

#include "core/run/Simulation.h"
#include "tests/bench/Measure.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>
#include <future>

using namespace simwright;

namespace {

constexpr double parallelTarget = 1.1;
constexpr double overheadTargetMs = 2;
constexpr double growthTarget = 1.1;

const QByteArray trivialScenario = R"({"world": {"type": "formula"}})";

Measured runStudy(const QByteArray& study, int jobs)
{
    const testing::Scratch scratch;
    const Measured measured =
        measure({testing::buildPath("bin/simwright-cli"), "study", scratch.write("bench.study.json", study),
                 "--out", scratch.path("out"), "--jobs", QString::number(jobs), "--json"},
                scratch.path("summary.json"));
    if (measured.output.isEmpty())
        throw std::runtime_error("the study failed: " + study.toStdString());
    return measured;
}

/// The body of an independent process: the same runs, one after another, with no study around them.
void runSeeds(const Scenario& scenario, int first, int count, const Registry& registry)
{
    Resources resources(registry);
    for (int seed = first; seed < first + count; ++seed) {
        Scenario seeded = scenario;
        seeded.json["seed"] = seed;
        Simulation simulation(seeded, resources);
        while (!simulation.isOver())
            simulation.tick();
        simulation.finish();
    }
}

Measured runIndependently(const QString& scenario, int first, int count)
{
    const testing::Scratch scratch;
    const Measured measured = measure(
        {QCoreApplication::applicationFilePath(), scenario, QString::number(first), QString::number(count)},
        scratch.path("out.json"));
    if (measured.output.isEmpty())
        throw std::runtime_error("the runs failed: " + scenario.toStdString());
    return measured;
}

bool measureTwoJobs()
{
    constexpr int runs = 100;
    const QString scenario = testing::sourcePath("scenarios/rig/doorway.sim.json");
    const QByteArray study = QJsonDocument(QJsonObject{{"scenario", scenario}, {"seeds", runs}}).toJson();
    Measured apart{.wallSeconds = 1e9};
    Measured together = apart;
    for (int round = 0; round < 3; ++round) {
        auto other = std::async(std::launch::async, runIndependently, scenario, 1, runs / 2);
        const Measured one = runIndependently(scenario, 1 + runs / 2, runs / 2);
        const Measured two = other.get();
        const Measured both{{}, std::max(one.wallSeconds, two.wallSeconds), one.cpuSeconds + two.cpuSeconds};
        apart = std::ranges::min(apart, both, {}, &Measured::wallSeconds);
        together = std::ranges::min(together, runStudy(study, 2), {}, &Measured::wallSeconds);
    }
    std::printf("%d runs of the doorway, best of 3\n", runs);
    std::printf("  two independent processes  %7.2f s wall %7.2f s CPU\n", apart.wallSeconds,
                apart.cpuSeconds);
    std::printf("  study --jobs 2             %7.2f s wall %7.2f s CPU\n", together.wallSeconds,
                together.cpuSeconds);
    const double ratio = together.wallSeconds / apart.wallSeconds;
    std::printf("  ratio %.3f by the wall clock (target: at most %.1f), %.3f in CPU time\n", ratio,
                parallelTarget, together.cpuSeconds / apart.cpuSeconds);
    return ratio <= parallelTarget;
}

/// Every run is a variant of its own, which costs a study the most.
Measured runTrivialStudy(int runs)
{
    const Measured measured =
        runStudy(R"({"objectives": [{"metric": "bowl"}], "scenario": )" + trivialScenario +
                     R"(, "axes": [{"path": "world.x", "from": 0, "to": 9, "count": )" +
                     QByteArray::number(runs) + "}]}",
                 1);
    if (measured.output["runs"] != runs)
        throw std::runtime_error("the study left runs out");
    return measured;
}

bool measureOverheadAndMemory()
{
    constexpr int fewRuns = 1000;
    // The report takes more memory up to 5,000 runs, and then draws on a sample.
    constexpr int someRuns = 10'000;
    constexpr int manyRuns = 100'000;
    const testing::Scratch scratch;
    const Measured plain = runIndependently(scratch.write("trivial.sim.json", trivialScenario), 1, manyRuns);
    const Measured few = runTrivialStudy(fewRuns);
    const Measured some = runTrivialStudy(someRuns);
    const Measured many = runTrivialStudy(manyRuns);
    std::printf("Runs that do next to nothing, with --jobs 1\n");
    const auto show = [](const char* name, int runs, const Measured& measured) {
        std::printf("  %-12s %7d runs %7.2f s wall %7.2f s CPU %6.1f MB at most\n", name, runs,
                    measured.wallSeconds, measured.cpuSeconds, measured.peakMegabytes);
    };
    show("a plain loop", manyRuns, plain);
    show("a study", fewRuns, few);
    show("a study", someRuns, some);
    show("a study", manyRuns, many);
    const double overheadMs = (many.wallSeconds - plain.wallSeconds) * 1000 / manyRuns;
    const double growth = many.peakMegabytes / some.peakMegabytes;
    std::printf("  overhead %.3f ms a run by the wall clock (target: under %g), %.3f ms in CPU time\n",
                overheadMs, overheadTargetMs, (many.cpuSeconds - plain.cpuSeconds) * 1000 / manyRuns);
    std::printf("  over the last tenfold, memory grows by a factor of %.3f (target: at most %.1f)\n", growth,
                growthTarget);
    return overheadMs < overheadTargetMs && growth <= growthTarget;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QString formula = testing::buildPath("testplugins/formula");
    try {
        if (const QStringList words = QCoreApplication::arguments(); words.size() == 4) {
            runSeeds(loadScenario(words[1]), words[2].toInt(), words[3].toInt(),
                     Registry({formula, testing::buildPath("lib/simwright/plugins")}));
            std::puts(R"({"done": true})");
            return 0;
        }
        qputenv("SIMWRIGHT_PLUGIN_PATH", QFile::encodeName(formula));
        const bool isParallel = measureTwoJobs();
        const bool isLight = measureOverheadAndMemory();
        std::puts(isParallel && isLight ? "All targets are met." : "A target is missed.");
        return isParallel && isLight ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
