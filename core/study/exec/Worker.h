#pragma once

#include "core/run/Resources.h"

namespace simwright::study {

/// Where a worker reads requests and writes results, a line each. It starts with an empty line.
/// Plugins may print what they like on standard output.
constexpr int workerChannel = 3;

/// The body of a worker process: runs requests for the study in `folder` until `parent` ends.
void serveRuns(const QString& folder, qint64 parent, Resources& resources);

} // namespace simwright::study
