#pragma once

#include <QStringList>

#include <vector>

namespace simwright {

/// A folder of share/simwright/templates. The host ships some, and each world one for each of its contracts.
struct PluginTemplate {
    /// The folder's name, which is the KIND of `new-plugin`.
    QString name;
    QString label;
    QString folder;
};

std::vector<PluginTemplate> pluginTemplates();

struct PluginProject {
    QString folder;
    QString source;
    /// Where `commands` leave the plugin.
    QString library;
    /// For a shell: configure, build, test.
    QStringList commands;
};

/// Writes a CMake project into a new or empty folder. `kind` may leave out the world, if only one has such a
/// contract. Throws InputError.
PluginProject writePluginProject(const QString& kind, const QString& type, const QString& folder);

} // namespace simwright
