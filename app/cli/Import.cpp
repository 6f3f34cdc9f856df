#include "app/cli/Inputs.h"
#include "core/scenario/Validation.h"

namespace simwright::cli {

ExitStatus importScenario(const Context& context, const ScenarioArguments& arguments, const QString& output)
{
    refuseOverwriting(output, {arguments.file});
    const Scenario scenario = openScenario(context, arguments);
    validate(scenario, context.resources.registry()).orThrow();
    saveScenario(scenario, output, context.resources.registry());
    return reportWritten(context, output);
}

} // namespace simwright::cli
