#pragma once

#include <QFile>

namespace simwright::study {

/// Makes a study's output folder, and keeps other studies out of it. The system lets go when the process
/// ends, however it ends.
class FolderLock {
public:
    /// Throws InputError if the folder cannot be made, or is in use.
    explicit FolderLock(const QString& folder);

private:
    QFile file_;
};

} // namespace simwright::study
