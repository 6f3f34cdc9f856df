#pragma once

#include <QDir>
#include <QJsonObject>
#include <QLockFile>

namespace simwright {

/// Changes when the file is rebuilt.
QString buildStamp(const QString& file);
/// The folders of the plugins that did not come with the program.
QStringList ownPluginFolders();

/// Stands between the workbench and the plugins' files, one for the process. It loads a user's plugin from a
/// copy, since a path that was loaded once keeps giving the old code. It also notes the stack of a crash.
class PluginGuard {
public:
    PluginGuard();
    ~PluginGuard();

    /// The files of the plugins in whose code earlier workbenches crashed. Each crash is told once.
    static QStringList takeCulprits();

    /// Until it is rebuilt.
    static void disable(const QString& file);
    static bool isAnyDisabled();
    static void enableAll();

private:
    QString libraryFor(const QString& file);

    QDir folder_;
    QLockFile lock_;
    /// Each loaded library's original file.
    QJsonObject originals_;
};

} // namespace simwright
