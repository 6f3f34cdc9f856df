#pragma once

#include "core/logs/LogLoader.h"

#include <QTemporaryDir>

// Files inside gzip, bzip2 or zstd, told by their first bytes.
namespace simwright {

/// True if the file is compressed, and no log reader takes it as it is.
bool needsUnpacking(const QString& file, const Registry& registry);

/// As Registry::bestFor, by what a compressed file holds.
const PluginInfo* bestForContent(PluginKind kind, const QString& file, const Registry& registry);

/// What a compressed file holds, in a temporary file that lasts as long as the object.
class UnpackedFile {
public:
    /// Stops once it has `enoughBytes`. Throws InputError if the file gives nothing at all.
    explicit UnpackedFile(const QString& file, const Progress& progress = {},
                          qint64 enoughBytes = std::numeric_limits<qint64>::max());

    const QString& path() const { return path_; }
    /// Set if the file is cut off or damaged. Text then ends with its last whole line.
    const std::optional<Problem>& flaw() const { return flaw_; }

private:
    QTemporaryDir folder_;
    QString path_;
    std::optional<Problem> flaw_;
};

} // namespace simwright
