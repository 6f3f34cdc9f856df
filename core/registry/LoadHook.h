#pragma once

#include <QString>

#include <functional>

namespace simwright {

/// Gives the library to load for a plugin's file, or throws the reason to refuse it.
using LoadHook = std::function<QString(const QString& file)>;

/// Like the loaded libraries, it holds for the whole process. Set it while no Registry is being made.
void setLoadHook(LoadHook hook);

/// The plugin files that a Registry would look at. Each place is a folder, or one file.
QStringList pluginFilesIn(const QStringList& places);

} // namespace simwright
