#include "app/cli/Console.h"
#include "app/cli/Inputs.h"
#include "core/run/Simulation.h"

namespace simwright::cli {

ExitStatus validateScenario(const Context& context, const ScenarioArguments& arguments)
{
    const Scenario scenario = openScenario(context, arguments);
    // The preview lists every problem of the settings and the world. Starting a run then checks the logs.
    std::vector<Problem> problems = previewOf(scenario, context.resources).problems;
    const auto isValid = [&] {
        return std::ranges::count(problems, Severity::Error, &Problem::severity) == 0;
    };
    try {
        if (isValid())
            problems = Simulation(scenario, context.resources).warnings();
    } catch (const InputError& error) {
        problems.push_back(error.problem());
    }
    printProblems(problems);

    if (context.json) {
        std::vector<Problem> errors;
        std::vector<Problem> warnings;
        for (const Problem& problem : problems)
            (problem.severity == Severity::Error ? errors : warnings).push_back(problem);
        printJson(
            {{"valid", isValid()}, {"errors", problemTexts(errors)}, {"warnings", problemTexts(warnings)}});
    } else if (isValid()) {
        printLine(arguments.file + " is valid");
    }
    return isValid() ? Done : BadInput;
}

} // namespace simwright::cli
