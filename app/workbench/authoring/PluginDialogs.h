#pragma once

#include "core/authoring/Scaffold.h"

#include <optional>

class QWidget;

namespace simwright {

class Registry;

/// Writes the project that the user describes, and links its library into the user's plugin folder.
std::optional<PluginProject> askForNewPlugin(const Registry& registry, QWidget* parent);

/// Names the plugin in `file` as the cause of a crash.
bool askToDisable(const QString& file);

} // namespace simwright
