#include "app/workbench/shell/Recovery.h"

#include "core/scenario/AtomicFile.h"
#include "core/scenario/Json.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace simwright {
namespace {

QDir recoveryFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                      "/simwright/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

Recovery::Recovery(Document& document)
    : document_(document),
      copyFile_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(copyFile_ + ".lock")
{
    lock_.tryLock();
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Recovery::write);
    const auto schedule = [this] {
        if (!timer_.isActive())
            timer_.start();
    };
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, schedule);
    connect(&document, &Document::saved, this, &Recovery::write);
}

Recovery::~Recovery()
{
    QFile::remove(copyFile_);
}

void Recovery::write()
{
    if (!document_.isOpen() || !document_.isModified()) {
        QFile::remove(copyFile_);
        return;
    }
    try {
        writeAtomically(copyFile_, formatJson(QJsonObject{{"file", document_.file()},
                                                          {"folder", document_.scenario().folder},
                                                          {"scenario", document_.json()}}));
    } catch (const InputError& error) {
        qWarning("No recovery copy: %s", error.what());
    }
}

std::optional<Recovery::Copy> Recovery::findOrphan()
{
    for (const QFileInfo& entry : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        // The lock of a process that has died can be taken.
        QLockFile lock(entry.filePath() + ".lock");
        lock.setStaleLockTime(0);
        QFile input(entry.filePath());
        if (!lock.tryLock() || !input.open(QIODevice::ReadOnly))
            continue;
        const QJsonValue copy = tryParseJson(QString::fromUtf8(input.readAll())).value_or(QJsonValue());
        const QString file = copy["file"].toString();
        if (copy["scenario"].isObject())
            return Copy{
                entry.filePath(), {copy["scenario"].toObject(), file, copy["folder"].toString()}, file};
    }
    return std::nullopt;
}

} // namespace simwright
