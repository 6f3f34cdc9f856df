#include "tests/support/Files.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>

namespace simwright::testing {

QString sourcePath(const QString& relative)
{
    return QDir(SIMWRIGHT_SOURCE_DIR).filePath(relative);
}

QString buildPath(const QString& relative)
{
    return QDir(SIMWRIGHT_BUILD_DIR).filePath(relative);
}

QString dataPath(const QString& relative)
{
    const QDir root(qEnvironmentVariable("SIMWRIGHT_DATA", sourcePath("../shared/data")));
    return root.exists(relative) ? QDir::cleanPath(root.absoluteFilePath(relative)) : QString();
}

QString Scratch::write(const QString& name, const QByteArray& content) const
{
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QByteArray contentsOf(const QString& file)
{
    QFile input(file);
    return input.open(QIODevice::ReadOnly) ? input.readAll() : QByteArray();
}

QJsonObject parseObject(const QByteArray& json)
{
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (!document.isObject())
        qWarning("not a JSON object (%s at %d): %s", qPrintable(error.errorString()), error.offset,
                 json.constData());
    return document.object();
}

QString inputErrorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.problem().text();
    }
    return {};
}

ProgramResult runProgram(const QString& program, const QStringList& arguments, const QStringList& environment)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const QString& entry : environment)
        variables.insert(entry.section('=', 0, 0), entry.section('=', 1));
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(program, arguments);
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

ProgramResult runCli(const QStringList& arguments, const QStringList& environment)
{
    return runProgram(buildPath("bin/simwright-cli"), arguments, environment);
}

} // namespace simwright::testing
