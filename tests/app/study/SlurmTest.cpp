#include "tests/app/study/PrivateSlurm.h"
#include "tests/app/study/Studies.h"
#include "tests/support/Suite.h"

#include <csignal>

using namespace simwright::testing;

namespace {

constexpr int patienceMs = 60'000;

} // namespace

class SlurmTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SIMWRIGHT_TEST_SLURM"))
            return;
        QVERIFY2(PrivateSlurm::isInstalled(), "slurmctld, slurmd, slurm-client or munge is missing");
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
            if (name.startsWith("SLURM_") || name.startsWith("SBATCH_"))
                qunsetenv(qPrintable(name));
        }
        QVERIFY2(slurm_.emplace().start(), qPrintable(slurm_->logs()));
    }

    // A skip in initTestCase would make Qt Test pass over the executable's next class too.
    void init()
    {
        if (!slurm_)
            QSKIP("It starts Slurm's daemons, and so runs only with ./dev test --slurm");
    }

    void cleanup() { QTRY_VERIFY_WITH_TIMEOUT(!slurm_ || slurm_->queue("%i").isEmpty(), patienceMs); }
    void cleanupTestCase() { slurm_.reset(); }

    void theClusterListensOnLoopbackOnly()
    {
        QStringList listeners;
        for (const QByteArray& line :
             (contentsOf("/proc/net/tcp") + contentsOf("/proc/net/tcp6")).split('\n')) {
            const QByteArrayList fields = line.simplified().split(' ');
            if (fields.value(3) == "0A" && slurm_->ports().contains(fields[1].right(4).toUShort(nullptr, 16)))
                listeners.append(fields[1].chopped(5));
        }
        QCOMPARE(listeners, (QStringList{"0100007F", "0100007F"}));
    }

    void givesTheResultsOfALocalStudy_data()
    {
        QTest::addColumn<QByteArray>("keys");
        QTest::newRow("sweep") << sweepKeys + R"(, "slurm": {"runs_per_task": 7})";
        QTest::newRow("optimiser")
            << QByteArray(optimiserKeys).replace("\"generations\": 6", "\"generations\": 2");
    }

    void givesTheResultsOfALocalStudy()
    {
        QFETCH(QByteArray, keys);
        const StudyFolder folder(keys, slurm_->environment());
        const QString out = "my 'results' %j $HOME; é";
        const ProgramResult result = folder.run(out, {"--slurm", "--jobs", "3"});
        QVERIFY2(result.status == 0, qPrintable(result.err + slurm_->logs()));
        VERIFY_CONTAINS(result.err, "Submitted Slurm job");
        QCOMPARE(result.json(), folder.run("local", {"--jobs", "1"}).json());
        QCOMPARE(folder.results(out), folder.results("local"));
        QVERIFY(!QFile::exists(folder.path(out + "/slurm")));
    }

    void passesOptionsOnAndOutlivesItsSubmitter_data()
    {
        QTest::addColumn<QStringList>("resumption");
        QTest::newRow("on the cluster") << QStringList{"--slurm"};
        QTest::newRow("locally") << QStringList();
    }

    void passesOptionsOnAndOutlivesItsSubmitter()
    {
        QFETCH(QStringList, resumption);
        const StudyFolder folder(
            sweepKeys +
                R"(, "slurm": {"jobs": 2, "options": ["--time=7", "--comment=file", "--cpus-per-task=2"]})",
            slurm_->environment());
        const auto submitter =
            folder.startWithGateShut("out", {"--slurm", "--sbatch=-p short --comment=\"a b\""});
        QVERIFY(folder.awaitRows("out", 15));
        QTRY_COMPARE_WITH_TIMEOUT(slurm_->queue("%K|%P|%l|%k|%C"), QStringList{"1|short|7:00|a b|2"},
                                  patienceMs);
        const QString job = slurm_->queue("%F").value(0);
        submitter->kill();
        QVERIFY(submitter->waitForFinished());
        QCOMPARE(slurm_->queue("%F"), {job});

        folder.openGate();
        const ProgramResult resumed = folder.run("out", resumption);
        QVERIFY2(resumed.status == 0, qPrintable(resumed.err));
        QCOMPARE(resumed.err, resumption.isEmpty() ? QString() : "Taking over Slurm job " + job + ".\n");
        QCOMPARE(folder.run("local").status, 0);
        QCOMPARE(folder.results("out"), folder.results("local"));
    }

    void submitsAgainWhatACancelledTaskLeft()
    {
        const StudyFolder folder(sweepKeys, slurm_->environment());
        const auto submitter = folder.startWithGateShut("out", {"--slurm", "--jobs", "1"});
        QVERIFY(folder.awaitRows("out", 15));
        const QString task = slurm_->queue("%i").value(0);
        slurm_->ask("scancel", {task});
        QTRY_VERIFY_WITH_TIMEOUT(!slurm_->queue("%i").contains(task), patienceMs);
        folder.openGate();
        QVERIFY(submitter->waitForFinished(patienceMs));
        VERIFY_CONTAINS(submitter->readAllStandardError(), "ended early");
        QCOMPARE(submitter->exitCode(), 0);
        QCOMPARE(folder.run("local").status, 0);
        QCOMPARE(folder.results("out"), folder.results("local"));
    }

    void aRunInTroubleCostsOnlyItself()
    {
        const StudyFolder folder(
            R"("time_limit_s": 2, "axes": [{"path": "world.trouble", "values": ["crash", "hang", "none"]}])",
            slurm_->environment());
        const ProgramResult result = folder.run("out", {"--slurm", "--jobs", "1"});
        QCOMPARE(result.status, 1);
        QCOMPARE(folder.column("out", "status").join(' '), "crashed timed_out ok");
        VERIFY_CONTAINS(result.err, "signal 11");
    }

    void anInterruptionTakesTheJobOffTheQueue()
    {
        const StudyFolder folder(sweepKeys, slurm_->environment());
        const auto submitter = folder.startWithGateShut("out", {"--slurm", "--jobs", "2"});
        QVERIFY(folder.awaitRows("out", 15));
        ::kill(static_cast<pid_t>(submitter->processId()), SIGINT);
        QVERIFY(submitter->waitForFinished());
        QCOMPARE(submitter->exitCode(), 1);
        QTRY_COMPARE_WITH_TIMEOUT(slurm_->queue("%i"), QStringList(), patienceMs);
        QCOMPARE(folder.column("out", "status"), QStringList(15, "ok"));
    }

    void reportsWhatSbatchRefuses()
    {
        const StudyFolder folder(sweepKeys, slurm_->environment());
        const ProgramResult refused = folder.run("out", {"--slurm", "--sbatch=--partition=absent"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "invalid partition specified: absent");
        // No run was made, so nothing binds the folder to this scenario.
        folder.writeScenario(R"("y": 1)");
        QCOMPARE(folder.run("out", {"--slurm", "--jobs", "2"}).status, 0);
    }

private:
    std::optional<PrivateSlurm> slurm_;
};

SIMWRIGHT_SUITE(SlurmTest)
#include "SlurmTest.moc"
