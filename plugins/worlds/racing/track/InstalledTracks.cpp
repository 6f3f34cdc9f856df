#include "racing/track/InstalledTracks.h"

#include <simwright/Problem.h>

#include <QDir>

#include <algorithm>

namespace simwright::racing {
namespace {

/// The share of their pairs of letters that two names have in common.
double likeness(const QString& a, const QString& b)
{
    const QString first = ' ' + a + ' ';
    const QString second = ' ' + b + ' ';
    int shared = 0;
    for (qsizetype i = 0; i + 1 < first.size(); ++i)
        shared += second.contains(first.mid(i, 2), Qt::CaseInsensitive) ? 1 : 0;
    return shared / double(first.size() + second.size());
}

} // namespace

QStringList torcsDataFolders()
{
    if (const QString chosen = qEnvironmentVariable("TORCS_DATA"); !chosen.isEmpty())
        return {chosen};
    return {"/usr/local/share/games/torcs", "/usr/share/games/torcs"};
}

std::vector<InstalledTrack> installedTracks(const QStringList& dataFolders)
{
    constexpr auto folders = QDir::Dirs | QDir::NoDotAndDotDot;
    std::vector<InstalledTrack> tracks;
    for (const QString& data : dataFolders)
        for (const QFileInfo& category : QDir(data + "/tracks").entryInfoList(folders))
            for (const QString& name : QDir(category.filePath()).entryList(folders)) {
                const QString file = category.filePath() + '/' + name + '/' + name + ".xml";
                if (QFileInfo::exists(file))
                    tracks.push_back({name, category.fileName(), file});
            }
    std::ranges::stable_sort(tracks, {}, &InstalledTrack::name);
    return tracks;
}

InstalledTrack findInstalledTrack(const QString& name, const QString& category,
                                  const QStringList& dataFolders)
{
    const std::vector<InstalledTrack> tracks = installedTracks(dataFolders);
    for (const InstalledTrack& track : tracks)
        if (track.name == name && (category.isEmpty() || track.category == category))
            return track;

    const QString unknown = "unknown track '" + name + "'";
    if (tracks.empty())
        throw InputError({}, {},
                         unknown + ", and no TORCS tracks are in " + dataFolders.join(" or ") +
                             "; install torcs-data or set TORCS_DATA");
    const InstalledTrack& nearest = *std::ranges::max_element(
        tracks, {}, [&](const InstalledTrack& t) { return likeness(name, t.name); });
    if (nearest.name == name)
        throw InputError({}, {},
                         "the track '" + name + "' is in the category '" + nearest.category + "', not '" +
                             category + "'");
    throw InputError({}, {}, unknown + "; did you mean '" + nearest.name + "'?");
}

} // namespace simwright::racing
