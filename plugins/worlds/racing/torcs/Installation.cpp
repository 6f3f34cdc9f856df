#include "racing/torcs/Installation.h"

#include "racing/bridge/Handover.h"
#include "racing/track/InstalledTracks.h"

#include <QDir>
#include <QStandardPaths>

#include <dlfcn.h>

#include <algorithm>

namespace simwright::racing {
namespace {

std::vector<Installation> candidates()
{
    if (const QString chosen = qEnvironmentVariable("TORCS_LIB"); !chosen.isEmpty()) {
        std::vector<Installation> found;
        for (const QString& data : torcsDataFolders())
            found.push_back({QDir(chosen).absolutePath(), QDir(data).absolutePath()});
        return found;
    }
    QStringList prefixes{"/usr/local", "/usr"};
    if (const QString launcher = QStandardPaths::findExecutable("torcs"); !launcher.isEmpty())
        prefixes.prepend(QDir::cleanPath(QFileInfo(launcher).canonicalPath() + "/.."));
    std::vector<Installation> found;
    for (const QString& prefix : prefixes) {
        const QString data = qEnvironmentVariableIsEmpty("TORCS_DATA")
                                 ? prefix + "/share/games/torcs"
                                 : QDir(torcsDataFolders().first()).absolutePath();
        QStringList libraries{"lib", "lib64"};
        for (const QString& architecture : QDir(prefix + "/lib").entryList({"*-linux-*"}, QDir::Dirs))
            libraries.append("lib/" + architecture);
        for (const QString& library : libraries)
            found.push_back({prefix + '/' + library + "/torcs", data});
    }
    return found;
}

} // namespace

bool Installation::hasModule(const QString& name) const
{
    return QFileInfo::exists(libraryFolder + "/drivers/" + name + '/' + name + ".so");
}

std::optional<Installation> findInstallation()
{
    const std::vector<Installation> all = candidates();
    const auto found = std::ranges::find_if(all, [](const Installation& one) {
        return QFileInfo(one.program()).isExecutable() && QFileInfo(one.dataFolder).isDir();
    });
    return found == all.end() ? std::nullopt : std::optional(*found);
}

QString bridgeFile()
{
    if (const QString chosen = qEnvironmentVariable("SIMWRIGHT_TORCS_BRIDGE"); !chosen.isEmpty())
        return QFileInfo(chosen).absoluteFilePath();
    Dl_info plugin{};
    dladdr(reinterpret_cast<void*>(&bridgeFile), &plugin);
    return QDir::cleanPath(QFileInfo(QFile::decodeName(plugin.dli_fname)).absolutePath() + "/../torcs/" +
                           bridge::moduleName + ".so");
}

} // namespace simwright::racing
