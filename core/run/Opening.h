#pragma once

#include "core/run/HostServices.h"
#include "core/scenario/Scenario.h"

namespace simwright {

enum class FileKind { Scenario, Recording, Importable, Other };

/// Throws InputError if the file cannot be read.
FileKind kindOfFile(const QString& file, const Registry& registry);

/// Opens a scenario, the scenario in a recording, or any file that an importer knows.
/// `options` are the importer's, as KEY=VALUE.
Scenario openScenario(const QString& file, const QStringList& options, HostServices& services);

} // namespace simwright
