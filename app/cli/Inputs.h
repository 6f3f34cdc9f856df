#pragma once

#include "app/cli/Commands.h"
#include "core/scenario/Scenario.h"

// Reading the files that commands are given. Warnings go to standard error.
namespace simwright::cli {

Scenario openScenario(const Context& context, const ScenarioArguments& arguments);
LoadedLog openLog(const Context& context, const LogArguments& arguments);

/// Refuses an output that would replace one of the inputs.
void refuseOverwriting(const QString& output, const QStringList& inputs);
/// Says where a command put its result.
ExitStatus reportWritten(const Context& context, const QString& file);

} // namespace simwright::cli
