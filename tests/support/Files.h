#pragma once

#include <simwright/Problem.h>

#include <QJsonObject>
#include <QStringList>
#include <QTemporaryDir>

#include <functional>

namespace simwright::testing {

QString sourcePath(const QString& relative = {});
QString buildPath(const QString& relative = {});

/// A file of the public reference data, which is not part of the repository: under SIMWRIGHT_DATA, or in
/// ../shared/data. Empty if it is absent.
QString dataPath(const QString& relative);

/// A folder that lasts as long as the object.
class Scratch {
public:
    QString path(const QString& name = {}) const { return folder_.filePath(name); }
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& content) const;

private:
    QTemporaryDir folder_;
};

QByteArray contentsOf(const QString& file);
QJsonObject parseObject(const QByteArray& json);

/// The message of the InputError that `action` throws, or an empty string.
QString inputErrorOf(const std::function<void()>& action);

struct ProgramResult {
    /// -1 after a crash.
    int status = -1;
    QString out;
    QString err;

    QJsonObject json() const { return parseObject(out.toUtf8()); }
};

/// `environment` holds NAME=VALUE entries on top of the test's own.
ProgramResult runProgram(const QString& program, const QStringList& arguments,
                         const QStringList& environment = {});
ProgramResult runCli(const QStringList& arguments, const QStringList& environment = {});

} // namespace simwright::testing

/// Declares `name` as the path of a reference file, or skips the test.
#define REQUIRE_DATA(name, relative)                                                                         \
    const QString name = simwright::testing::dataPath(relative);                                             \
    if (name.isEmpty())                                                                                      \
    QSKIP("The reference data is absent: set SIMWRIGHT_DATA")
