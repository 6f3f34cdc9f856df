#include "tests/app/study/Studies.h"

#include <QDir>
#include <QTest>

namespace simwright::testing {

StudyFolder::StudyFolder(const QByteArray& keys, QStringList environment)
    : environment_(std::move(environment))
{
    environment_.prepend("SIMWRIGHT_PLUGIN_PATH=" + buildPath("testplugins/formula"));
    writeScenario();
    writeStudy(keys);
}

void StudyFolder::writeStudy(const QByteArray& keys) const
{
    write("a.study.json", R"({"scenario": "a.sim.json", )" + keys + '}');
}

void StudyFolder::writeScenario(const QByteArray& keys) const
{
    write("a.sim.json", R"({"world": {"type": "formula", "noise_sd": 1, "gate_from": 5, "gate": ")" +
                            path("gate").toUtf8() + '"' + (keys.isEmpty() ? "" : ", ") + keys + "}}");
}

QStringList StudyFolder::arguments(const QString& out, const QStringList& options) const
{
    return QStringList{"study", path("a.study.json"), "--out", path(out), "--json"} + options;
}

ProgramResult StudyFolder::run(const QString& out, const QStringList& options) const
{
    return cli(arguments(out, options));
}

ProgramResult StudyFolder::cli(const QStringList& arguments) const
{
    return runCli(arguments, environment_);
}

std::unique_ptr<QProcess> StudyFolder::startWithGateShut(const QString& out, const QStringList& options) const
{
    write("gate", {});
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environmentWith(environment_));
    process->start(buildPath("bin/simwright-cli"), arguments(out, options));
    return process;
}

void StudyFolder::openGate() const
{
    QFile::remove(path("gate"));
}

QByteArray StudyFolder::results(const QString& out) const
{
    return contentsOf(path(out + "/results.csv"));
}

QStringList StudyFolder::column(const QString& out, const QString& title) const
{
    QStringList lines = QString::fromUtf8(results(out)).split('\n', Qt::SkipEmptyParts);
    const qsizetype place = lines.takeFirst().split(',').indexOf(title);
    for (QString& line : lines)
        line = line.split(',').value(place);
    return lines;
}

bool StudyFolder::awaitRows(const QString& out, qsizetype rows) const
{
    return QTest::qWaitFor([&] { return results(out).count('\n') > rows; }, 60'000);
}

QProcessEnvironment environmentWith(const QStringList& environment)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const QString& entry : environment)
        variables.insert(entry.section('=', 0, 0), entry.section('=', 1));
    return variables;
}

namespace {

/// The fields of /proc/ID/stat after the name: the state, the parent, and on.
QByteArrayList statusOf(qint64 process)
{
    const QByteArray line = contentsOf(QStringLiteral("/proc/%1/stat").arg(process));
    return line.mid(line.lastIndexOf(')') + 2).split(' ');
}

} // namespace

QList<qint64> childrenOf(qint64 process)
{
    QList<qint64> children;
    for (const QString& name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (statusOf(name.toLongLong()).value(1).toLongLong() == process)
            children.append(name.toLongLong());
    }
    return children;
}

bool isRunning(qint64 process)
{
    const QByteArray state = statusOf(process).value(0);
    return !state.isEmpty() && state != "Z";
}

} // namespace simwright::testing
