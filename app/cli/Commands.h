#pragma once

#include "core/run/Resources.h"

#include <QStringList>

#include <optional>

// One function a command. Each prints its result, and throws InputError for bad input.
namespace simwright::cli {

enum ExitStatus { Done = 0, Failed = 1, BadInput = 2 };

struct Context {
    Resources& resources;
    /// Standard output is one JSON object.
    bool json = false;
};

/// FILE, and what changes it before use.
struct ScenarioArguments {
    QString file;
    QStringList options;
    QStringList assignments;
    std::optional<qint64> seed;
};

struct LogArguments {
    QString file;
    QString reader;
    QStringList options;
};

struct RunArguments {
    ScenarioArguments scenario;
    QString outFolder;
    bool realtime = false;
};

struct CompareArguments {
    LogArguments real;
    LogArguments sim;
    QStringList pairs;
    bool align = false;
    double offsetSeconds = 0;
    double tolerance = 0.1;
    double timeScale = 1;
    QString report;
};

struct StudyArguments {
    QString file;
    QString outFolder;
    int jobs = 0;
    bool usesSlurm = false;
    /// Each may hold several of sbatch's arguments.
    QStringList sbatch;
    bool retries = false;
    bool restarts = false;
};

ExitStatus listPlugins(const Context& context, const QString& type);
ExitStatus newScenario(const Context& context, const QString& world, const QString& output);
ExitStatus importScenario(const Context& context, const ScenarioArguments& arguments, const QString& output);
ExitStatus validateFile(const Context& context, const ScenarioArguments& arguments);
ExitStatus runScenario(const Context& context, const RunArguments& arguments);
ExitStatus describeLog(const Context& context, const LogArguments& arguments);
ExitStatus exportLog(const Context& context, const LogArguments& arguments, const QString& output);
ExitStatus compareLogs(const Context& context, const CompareArguments& arguments);
ExitStatus runStudy(const Context& context, const StudyArguments& arguments);
ExitStatus extractRun(const Context& context, const QString& studyFolder, qint64 run, const QString& output);

} // namespace simwright::cli
