#pragma once

#include <QStringList>

#include <vector>

namespace simwright::racing {

struct InstalledTrack {
    QString name;
    QString category;
    QString file;
};

/// The folders that may hold TORCS's `tracks`: $TORCS_DATA alone if it is set, else the usual places.
QStringList torcsDataFolders();

/// Sorted by name.
std::vector<InstalledTrack> installedTracks(const QStringList& dataFolders = torcsDataFolders());

/// An empty `category` stands for any. Throws InputError with a cause only, which suggests the nearest name.
InstalledTrack findInstalledTrack(const QString& name, const QString& category = {},
                                  const QStringList& dataFolders = torcsDataFolders());

} // namespace simwright::racing
