#pragma once

#include <simwright/racing/Track.h>

#include <QStringList>

// The readers throw InputError, naming the file, the line and the cause.
namespace simwright::racing {

/// TORCS track XML, versions 3 and 4.
Track readTorcsTrack(const QString& file);

/// A TUM table: rows of x, y, right width and left width, in a closed loop.
Track readTumTrack(const QString& file);

/// Either, by the file's ending.
Track readTrack(const QString& file);

/// Whether the first bytes of a file look like one of these. For importers' probes.
bool looksLikeTorcsTrack(const QByteArray& head);
bool looksLikeTumTrack(const QByteArray& head);

} // namespace simwright::racing
