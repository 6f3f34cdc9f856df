#include "app/cli/Inputs.h"
#include "core/study/store/StoredStudy.h"

namespace simwright::cli {

ExitStatus extractRun(const Context& context, const QString& studyFolder, qint64 run, const QString& output)
{
    study::StoredStudy stored(studyFolder, context.resources);
    stored.runs.catchUp();
    QStringList inputs = stored.manifest.inputs() << stored.study.file.source;
    for (const auto& [name, scenario] : stored.study.scenarios.bases)
        inputs.append(scenario.source);
    refuseOverwriting(output, inputs);
    const Registry& registry = context.resources.registry();
    saveScenario(stored.study.scenarioOf(stored.runs.at(run).request, registry), output, registry);
    return reportWritten(context, output);
}

} // namespace simwright::cli
