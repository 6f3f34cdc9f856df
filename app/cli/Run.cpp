#include "app/cli/Console.h"
#include "app/cli/Inputs.h"
#include "app/cli/RunLoop.h"
#include "core/logs/CsvExport.h"
#include "core/record/RecordingWriter.h"
#include "core/run/Simulation.h"
#include "core/scenario/AtomicFile.h"
#include "core/scenario/Json.h"

#include <QDir>
#include <QJsonArray>

namespace simwright::cli {
namespace {

void makeFolder(const QString& folder)
{
    if (!QDir().mkpath(folder))
        throw InputError(folder, {}, "the folder cannot be made");
}

/// Returns their names.
QJsonArray writeTables(const RunRecord& record, const QDir& out)
{
    makeFolder(out.filePath("tables"));
    QJsonArray names;
    record.read([&](const Catalog& catalog) {
        for (const TableTrack& table : catalog.tables) {
            writeAtomically(out.filePath("tables/" + table.name + ".csv"),
                            [&](QIODevice& output) { writeTableCsv(output, table, catalog.texts); });
            names.append(table.name);
        }
    });
    return names;
}

/// An earlier run's summary and tables must not pass for this one's. The user's own files stay.
void removeEarlierResults(const QDir& out)
{
    QFile summary(out.filePath("summary.json"));
    if (summary.open(QIODevice::ReadOnly)) {
        const QJsonValue earlier = tryParseJson(QString::fromUtf8(summary.readAll())).value_or(QJsonValue());
        const QJsonArray names = earlier["tables"].toArray();
        for (const QFileInfo& table : QDir(out.filePath("tables")).entryInfoList({"*.csv"}, QDir::Files)) {
            if (names.contains(table.completeBaseName()))
                QFile::remove(table.filePath());
        }
    }
    summary.remove();
}

void printSummary(const RunSummary& summary)
{
    printLine(QStringLiteral("Simulated %1 s in %2 s of CPU time. Digest %3")
                  .arg(shortNumber(toSeconds(summary.simTime)), QString::number(summary.cpuSeconds, 'f', 3),
                       summary.digest));
    std::vector<QStringList> rows;
    for (const auto& [name, value] : summary.metrics)
        rows.push_back({"  " + name, shortNumber(value)});
    printTable(rows);
}

} // namespace

ExitStatus runScenario(const Context& context, const RunArguments& arguments)
{
    const Scenario scenario = openScenario(context, arguments.scenario);
    const Validated validated = validate(scenario, context.resources.registry());
    printProblems(validated.problems);

    const bool writes = !arguments.outFolder.isEmpty();
    const QDir out(arguments.outFolder);
    Simulation simulation(scenario, context.resources, {writes, arguments.outFolder});
    printProblems(simulation.warnings());
    // A port that is taken must not cost the folder its earlier run.
    RunLoop loop(simulation, arguments.realtime);
    std::optional<RecordingWriter> recording;
    if (writes) {
        const QString file = out.filePath("run" + recordingSuffix);
        QStringList inputs{arguments.scenario.file};
        for (const Settings& log : validated.settings.list("logs"))
            inputs.append(log.text("file"));
        refuseOverwriting(file, inputs);
        makeFolder(arguments.outFolder);
        removeEarlierResults(out);
        recording.emplace(file, rebased(scenario, {}, context.resources.registry()).json,
                          simulation.record());
    }

    try {
        loop.runToEnd(recording ? &*recording : nullptr);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        if (recording)
            recording->flush();
        const QString place = QStringLiteral("at %1 s").arg(toSeconds(simulation.now()));
        throw std::runtime_error(
            Problem{scenario.source, place, QString::fromUtf8(error.what())}.text().toStdString());
    }
    const RunSummary summary = simulation.finish();
    printProblems(simulation.warnings());

    QJsonObject json = summary.toJson();
    json["seed"] = validated.settings.integer("seed");
    json["warnings"] = problemTexts(simulation.warnings());
    if (recording) {
        recording->finish(summary);
        json["tables"] = writeTables(*simulation.record(), out);
        writeAtomically(out.filePath("summary.json"), formatJson(json));
    }
    if (context.json)
        printJson(json);
    else
        printSummary(summary);
    for (const QString& cause : summary.failures)
        printProblems({{scenario.source, {}, cause}});
    return summary.failures.isEmpty() ? Done : Failed;
}

} // namespace simwright::cli
