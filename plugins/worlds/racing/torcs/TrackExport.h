#pragma once

#include <simwright/racing/Track.h>

#include <memory>

namespace simwright::racing {

/// Whether it was read from a file that TORCS can read too.
inline bool isTorcsTrack(const Track& track)
{
    return track.file.endsWith(".xml", Qt::CaseInsensitive);
}

/// The track with its mean width all round, because a TORCS road has only one.
inline std::shared_ptr<const Track> asInTorcs(const std::shared_ptr<const Track>& track)
{
    if (isTorcsTrack(*track))
        return track;
    double area = 0;
    for (const TrackPiece& piece : track->pieces)
        area += (piece.leftWidth.at(0.5) + piece.rightWidth.at(0.5)) * piece.length;
    const double half = area / track->length() / 2;
    const auto even = std::make_shared<Track>(*track);
    for (TrackPiece& piece : even->pieces)
        piece.leftWidth = piece.rightWidth = {half, half};
    return even;
}

/// Writes a result of `asInTorcs` as TORCS track XML, with no graphics and no pits. Throws EngineFailure.
void exportTrack(const Track& track, const QString& file);

} // namespace simwright::racing
