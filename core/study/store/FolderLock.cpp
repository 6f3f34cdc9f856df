#include "core/study/store/FolderLock.h"

#include "core/study/store/Manifest.h"

#include <QDir>

#include <sys/file.h>

#include <cerrno>

namespace simwright::study {

FolderLock::FolderLock(const QString& folder) : file_(QDir(folder).filePath(files::lock))
{
    if (folder.isEmpty() || !QDir().mkpath(folder))
        throw InputError(folder, {}, "the output folder cannot be made");
    if (!file_.open(QIODevice::ReadWrite))
        throw InputError(folder, {}, "cannot be written: " + file_.errorString());
    // Some clusters' file systems have no locks. A study there goes on without one.
    if (::flock(file_.handle(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw InputError(folder, {}, "another study is writing to this folder");
}

} // namespace simwright::study
