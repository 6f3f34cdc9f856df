#include "app/cli/Inputs.h"

namespace simwright::cli {

ExitStatus newScenario(const Context& context, const QString& world, const QString& output)
{
    const Registry& registry = context.resources.registry();
    saveScenario(starterScenario(world, registry), output, registry);
    return reportWritten(context, output);
}

} // namespace simwright::cli
