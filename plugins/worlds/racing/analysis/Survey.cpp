#include "racing/analysis/Survey.h"

#include "racing/analysis/TrackStudy.h"
#include "racing/tools/DrawnTrack.h"
#include "racing/track/InstalledTracks.h"
#include "racing/track/TrackFiles.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace simwright::racing {

Survey::Survey(const Settings& analysis) : margin_(analysis.number("margin_m"))
{
    for (const Settings& row : analysis.list("survey"))
        list(row);
}

void Survey::add(const Entry& entry)
{
    if (std::ranges::find(entries_, entry) == entries_.end())
        entries_.push_back(entry);
}

void Survey::list(const Settings& row)
{
    if (const QString file = row.text("track_file"); !file.isEmpty()) {
        add({QFileInfo(file).completeBaseName(), file});
        return;
    }
    const QRegularExpression pattern = QRegularExpression::fromWildcard(row.text("track"));
    std::vector<Entry> known;
    for (const QString& name : ownTrackNames())
        known.push_back({name, {}});
    for (const InstalledTrack& track : installedTracks())
        known.push_back({track.name, track.file});
    std::erase_if(known, [&](const Entry& entry) { return !pattern.match(entry.name).hasMatch(); });
    if (known.empty())
        throw InputError(
            row.problem("track", QStringLiteral("no track is called '%1'").arg(row.text("track"))));
    for (const Entry& entry : known)
        add(entry);
}

void Survey::report(RunContext& context) const
{
    if (entries_.empty())
        return;
    std::vector<Profiles> profiles;
    std::vector<std::vector<Cell>> rows;
    for (const Entry& entry : entries_) {
        const Track track = entry.file.isEmpty() ? ownTrack(entry.name) : readTrack(entry.file);
        const TrackStudy study(track, margin_);
        profiles.push_back(study.profiles);
        rows.push_back({0.0, entry.name, track.category, track.length(), study.idealLap.total(),
                        entropyBits(study.profiles.curvature), entropyBits(study.profiles.speed)});
    }
    const TableId table = context.addTable("track_survey", {{"pick"},
                                                            {"track", true},
                                                            {"category", true},
                                                            {"length_m"},
                                                            {"ideal_lap_s"},
                                                            {"curvature_entropy_bits"},
                                                            {"speed_entropy_bits"},
                                                            {"set_entropy_bits"}});
    double number = 0;
    for (const Pick& pick : mostVariedFirst(profiles)) {
        std::vector<Cell>& row = rows[pick.index];
        row.front() = ++number;
        row.emplace_back(pick.setEntropy);
        context.addRow(table, row);
    }
}

} // namespace simwright::racing
