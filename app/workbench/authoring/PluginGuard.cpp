#include "app/workbench/authoring/PluginGuard.h"

#include "core/registry/LoadHook.h"
#include "core/registry/Registry.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QJsonDocument>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

#include <array>
#include <csignal>

#include <execinfo.h>
#include <fcntl.h>

namespace simwright {
namespace {

const QString disabledKey = QStringLiteral("disabledPlugins");
const QString stackName = QStringLiteral("stack.txt");
const QString originalsName = QStringLiteral("libraries.json");
const QString lockName = QStringLiteral("lock");

QByteArray stackFile;

void noteStack(int number)
{
    std::array<void*, 128> frames{};
    const int count = backtrace(frames.data(), static_cast<int>(frames.size()));
    backtrace_symbols_fd(frames.data(), count,
                         open(stackFile.constData(), O_WRONLY | O_CREAT | O_APPEND, 0600));
    raise(number);
}

void catchCrashes(const QString& file)
{
    stackFile = QFile::encodeName(file);
    // The first call loads a library, which a signal handler must not do.
    void* frame = nullptr;
    backtrace(&frame, 1);
    // Endless recursion leaves the handler no room on the thread's own stack.
    static std::array<char, 1 << 17> spare;
    const stack_t stack{spare.data(), 0, spare.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = noteStack;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    for (const int number : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL})
        sigaction(number, &action, nullptr);
}

QDir guardsFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/simwright/loaded"};
}

QByteArray contentsOf(const QString& file)
{
    QFile input(file);
    return input.open(QIODevice::ReadOnly) ? input.readAll() : QByteArray();
}

/// The innermost plugin on the stack, if any.
QString culpritIn(const QDir& folder)
{
    const QJsonObject originals =
        QJsonDocument::fromJson(contentsOf(folder.filePath(originalsName))).object();
    for (const QString& frame : QFile::decodeName(contentsOf(folder.filePath(stackName))).split('\n')) {
        if (const QJsonValue file = originals[frame.left(frame.lastIndexOf('('))]; file.isString())
            return file.toString();
    }
    return {};
}

} // namespace

QString buildStamp(const QString& file)
{
    const QFileInfo info(file);
    return QStringLiteral("%1 %2 ").arg(info.lastModified().toMSecsSinceEpoch()).arg(info.size()) + file;
}

QStringList ownPluginFolders()
{
    QStringList folders = Registry::defaultFolders();
    folders.removeLast();
    return folders;
}

PluginGuard::PluginGuard()
    : folder_(guardsFolder().filePath(QUuid::createUuid().toString(QUuid::Id128))),
      lock_(folder_.filePath(lockName))
{
    // With nowhere to write, plugins still load, from their own files.
    if (!folder_.mkpath(".") || !lock_.tryLock())
        return;
    folder_.setPath(folder_.canonicalPath());
    catchCrashes(folder_.filePath(stackName));
    setLoadHook([this](const QString& file) { return libraryFor(file); });
}

PluginGuard::~PluginGuard()
{
    setLoadHook({});
    lock_.unlock();
    folder_.removeRecursively();
}

QString PluginGuard::libraryFor(const QString& file)
{
    const QString stamp = buildStamp(file);
    if (QSettings().value(disabledKey).toStringList().contains(stamp))
        throw std::runtime_error("it crashed the workbench, and is disabled until it is rebuilt");
    QString library = file;
    if (pluginFilesIn(ownPluginFolders()).contains(file)) {
        library = folder_.filePath(QCryptographicHash::hash(stamp.toUtf8(), QCryptographicHash::Md5).toHex() +
                                   ".so");
        if (!QFile::exists(library) && !QFile::copy(file, library))
            throw std::runtime_error("it cannot be copied to " + library.toStdString());
    }
    if (!originals_.contains(library)) {
        originals_[library] = file;
        QFile list(folder_.filePath(originalsName));
        if (list.open(QIODevice::WriteOnly))
            list.write(QJsonDocument(originals_).toJson());
    }
    return library;
}

QStringList PluginGuard::takeCulprits()
{
    QStringList culprits;
    for (const QFileInfo& entry : guardsFolder().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QDir folder(entry.filePath());
        // The lock of a process that has died can be taken.
        QLockFile lock(folder.filePath(lockName));
        lock.setStaleLockTime(0);
        if (!folder.exists(lockName) || !lock.tryLock())
            continue;
        if (const QString file = culpritIn(folder); QFile::exists(file) && !culprits.contains(file))
            culprits.append(file);
        lock.unlock();
        folder.removeRecursively();
    }
    return culprits;
}

void PluginGuard::disable(const QString& file)
{
    QSettings settings;
    settings.setValue(disabledKey, settings.value(disabledKey).toStringList() << buildStamp(file));
}

bool PluginGuard::isAnyDisabled()
{
    const QStringList disabled = QSettings().value(disabledKey).toStringList();
    return std::ranges::any_of(pluginFilesIn(Registry::defaultFolders()),
                               [&](const QString& file) { return disabled.contains(buildStamp(file)); });
}

void PluginGuard::enableAll()
{
    QSettings().remove(disabledKey);
}

} // namespace simwright
