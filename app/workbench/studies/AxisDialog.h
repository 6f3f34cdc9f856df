#pragma once

#include "core/scenario/Scenario.h"

#include <optional>

class QWidget;

namespace simwright {

/// Edits an entry of a study's "axes". One that has only a "path" and "also", or nothing, gets values that
/// suit its setting. Empty if it is cancelled.
std::optional<QJsonObject> askForAxis(const QJsonObject& axis, const Scenario& scenario,
                                      const Registry& registry, QWidget* parent);

} // namespace simwright
