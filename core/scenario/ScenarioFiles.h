#pragma once

#include "core/scenario/Scenario.h"

#include <functional>

namespace simwright {

using Relocate = std::function<QString(const QString&)>;

/// The scenario's JSON, with the value of every file property passed through `relocate`.
QJsonObject withFilesRelocated(const Scenario& scenario, const Registry& registry, const Relocate& relocate);

/// The files that the scenario names, as absolute paths.
QStringList filesOf(const Scenario& scenario, const Registry& registry);

} // namespace simwright
