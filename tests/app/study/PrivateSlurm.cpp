#include "tests/app/study/PrivateSlurm.h"

#include "tests/app/study/Studies.h"

#include <QDir>
#include <QStandardPaths>
#include <QTcpServer>
#include <QTest>

#include <pwd.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace simwright::testing {
namespace {

const char* const configuration = R"(ClusterName=private
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%1
SlurmdPort=%2
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=%3
SlurmdUser=%3
AuthInfo=socket=%4/munge.socket
StateSaveLocation=%4/state
SlurmdSpoolDir=%4/spool
SlurmctldPidFile=%4/slurmctld.pid
SlurmdPidFile=%4/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
KillWait=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8
PartitionName=usual Nodes=localhost Default=YES
PartitionName=short Nodes=localhost
)";

QString systemProgram(const QString& name)
{
    return QStandardPaths::findExecutable(name, {"/usr/sbin", "/usr/bin"});
}

} // namespace

bool PrivateSlurm::isInstalled()
{
    return std::ranges::none_of(QStringList{"munged", "mungekey", "slurmctld", "slurmd", "sbatch"},
                                [](const QString& name) { return systemProgram(name).isEmpty(); });
}

PrivateSlurm::~PrivateSlurm()
{
    if (controller_.state() == QProcess::Running && node_.state() == QProcess::Running) {
        if (const QStringList tasks = queue("%i"); !tasks.isEmpty())
            ask("scancel", tasks);
        if (!QTest::qWaitFor([this] { return queue("%i").isEmpty(); }, 20'000))
            qWarning("Slurm's tasks did not end");
    }
    for (QProcess* daemon : {&node_, &controller_, &munge_}) {
        daemon->terminate();
        daemon->waitForFinished(10'000);
    }
}

void PrivateSlurm::writeConfiguration()
{
    std::array<QTcpServer, 2> placeholders;
    for (QTcpServer& server : placeholders) {
        server.listen(QHostAddress::LocalHost);
        ports_.append(server.serverPort());
    }
    const QString folder = QDir::cleanPath(folder_.path());
    folder_.write("slurm.conf", QString(configuration)
                                    .arg(ports_[0])
                                    .arg(ports_[1])
                                    .arg(QString::fromLocal8Bit(::getpwuid(::geteuid())->pw_name), folder)
                                    .toUtf8());
    QDir(folder).mkdir("state");
    QDir(folder).mkdir("spool");
    // munged wants its socket within anybody's reach.
    ::chmod(qPrintable(folder), 0711);
}

void PrivateSlurm::launch(QProcess& daemon, const QString& name, const QStringList& arguments)
{
    daemon.setProcessEnvironment(environmentWith(
        environment() << "LD_PRELOAD=" + buildPath("testplugins/loopback/libloopback_host.so")));
    daemon.setProcessChannelMode(QProcess::MergedChannels);
    daemon.setStandardOutputFile(folder_.path("daemons.log"), QIODevice::Append);
    daemon.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); });
    daemon.start(systemProgram(name), arguments);
}

bool PrivateSlurm::start()
{
    writeConfiguration();
    const auto file = [this](const QString& option, const char* name) {
        return option + '=' + folder_.path(name);
    };
    runProgram(systemProgram("mungekey"), {"--create", file("--keyfile", "munge.key")});
    launch(munge_, "munged",
           {"--foreground", "--origin=127.0.0.1", file("--socket", "munge.socket"),
            file("--key-file", "munge.key"), file("--pid-file", "munged.pid"),
            file("--seed-file", "munged.seed")});
    if (!QTest::qWaitFor([this] { return QFileInfo::exists(folder_.path("munge.socket")); }, 20'000))
        return false;
    launch(controller_, "slurmctld", {"-D"});
    launch(node_, "slurmd", {"-D"});
    return QTest::qWaitFor([this] { return ask("sinfo", {"--noheader", "--format=%t"}) == "idle"; }, 60'000);
}

QString PrivateSlurm::logs() const
{
    return QString::fromUtf8(contentsOf(folder_.path("daemons.log")).right(3000));
}

QString PrivateSlurm::ask(const QString& command, const QStringList& arguments) const
{
    return runProgram(command, arguments, environment()).out.trimmed();
}

QStringList PrivateSlurm::queue(const QString& format) const
{
    return ask("squeue", {"--noheader", "--array", "--format=" + format}).split('\n', Qt::SkipEmptyParts);
}

} // namespace simwright::testing
