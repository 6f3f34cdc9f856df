#pragma once

#include "core/registry/Registry.h"
#include "core/signals/SignalStore.h"

namespace simwright {

struct LogSource {
    QString file;
    /// Empty: the reader that knows the file.
    QString reader;
    QJsonObject options;
};

struct LoadedLog {
    std::shared_ptr<const SignalStore> store;
    /// Empty for a recording.
    QString reader;
    /// The options that the reader worked out.
    QJsonObject detected;
    std::vector<Problem> warnings;
    std::vector<qint64> skippedLines;
};

/// Told the share done. Returning false cancels the job, which then throws Cancelled.
using Progress = std::function<bool(double)>;

/// The plugin that would read it; null for a recording. Throws InputError if there is none.
const PluginInfo* readerFor(const LogSource& source, const Registry& registry);

/// Reads a log or a recording. Throws InputError.
LoadedLog loadLog(const LogSource& source, const Registry& registry, const Progress& progress = {});

} // namespace simwright
