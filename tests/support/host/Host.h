#pragma once

#include "core/run/Simulation.h"

#include <QJsonObject>

// The host in the test's own process, with the plugins of the build folder.
namespace simwright::testing {

const Registry& builtinRegistry();

LoadedLog readLog(const QString& file, const QJsonObject& options = {});

struct FinishedRun {
    RunSummary summary;
    std::shared_ptr<const RunRecord> record;
    std::vector<Problem> warnings;

    /// Throws if the run has no such channel.
    const Signal& channel(const QString& name) const;
};

/// Runs to the end and keeps everything. Relative paths start at `folder`.
FinishedRun runScenario(const QJsonObject& json, const QString& folder = {},
                        const Registry& registry = builtinRegistry());

} // namespace simwright::testing
