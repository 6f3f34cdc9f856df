#include "app/cli/Inputs.h"

#include "app/cli/Console.h"
#include "core/run/Opening.h"
#include "core/scenario/Assignment.h"
#include "core/study/Study.h"

#include <QFileInfo>

namespace simwright::cli {

Scenario openScenario(const Context& context, const ScenarioArguments& arguments)
{
    if (arguments.file.endsWith(study::studySuffix, Qt::CaseInsensitive))
        throw InputError(arguments.file, {}, "this is a study; run it with the command 'study'");
    HostServices services(context.resources);
    Scenario scenario = simwright::openScenario(arguments.file, arguments.options, services);
    printProblems(services.warnings());
    for (const QString& assignment : arguments.assignments) {
        try {
            assign(scenario, assignment, context.resources.registry());
        } catch (const InputError& error) {
            throw InputError(arguments.file, "--set " + error.problem().place, error.problem().cause);
        }
    }
    if (arguments.seed)
        scenario.json["seed"] = *arguments.seed;
    return scenario;
}

LoadedLog openLog(const Context& context, const LogArguments& arguments)
{
    const Registry& registry = context.resources.registry();
    LogSource source{arguments.file, arguments.reader};
    if (const PluginInfo* reader = readerFor(source, registry))
        source.options = optionsFromText(arguments.options, reader->schema);
    ProgressLine progress("reading");
    LoadedLog log = loadLog(source, registry, [&](double share) {
        progress.show(share);
        return true;
    });
    printProblems(log.warnings);
    return log;
}

void refuseOverwriting(const QString& output, const QStringList& inputs)
{
    for (const QString& input : inputs) {
        if (QFileInfo::exists(output) && QFileInfo(output) == QFileInfo(input))
            throw InputError(output, {}, "this is the input; choose another file for the output");
    }
}

ExitStatus reportWritten(const Context& context, const QString& file)
{
    if (context.json)
        printJson({{"file", file}});
    else
        printLine("Wrote " + file);
    return Done;
}

} // namespace simwright::cli
