#pragma once

#include "app/workbench/model/Workspace.h"

// The edits of the scenario's "logs". Each is one undo step.
namespace simwright {

/// The run's record, or the preview's where there is no run or the scenario has changed since. May be null.
std::shared_ptr<const RunRecord> pairingRecord(const Workspace& workspace);

/// Likely pairs that the log does not have yet, best first.
std::vector<ChannelPair> newPairSuggestions(const Workspace& workspace, const OpenLog& log);

/// As in a scenario, without its id and what has its default.
QJsonObject pairJson(const ChannelPair& pair);

/// Adds an entry for a log that has been read, or with the `id` of an entry, changes how that is read.
void applyImport(Workspace& workspace, const QString& id, const LogSource& source, const SignalStore& log);
void removeLog(Document& document, const QString& id);

/// Replaces the pair at `index`, or adds one if that is past the last. A new pair gets an id that no log
/// uses.
void setPair(Document& document, const QString& logId, qsizetype index, QJsonObject pair);
void removePair(Document& document, const QString& logId, qsizetype index);

/// Makes `seconds` all that is added to a log's times, whichever way it was aligned before.
Patch offsetPatch(const QString& logId, double seconds);

} // namespace simwright
