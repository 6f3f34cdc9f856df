#include "app/workbench/model/RunController.h"
#include "core/record/RecordingWriter.h"
#include "core/run/Opening.h"
#include "core/scenario/Assignment.h"
#include "tests/plugins/http_api/Peers.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// The window's side of a run of the example, without its widgets.
struct Session {
    Resources resources{builtinRegistry()};
    Document document{builtinRegistry()};
    RunController run{document, resources};

    explicit Session(const QStringList& settings)
    {
        qunsetenv("SIMWRIGHT_API_TOKEN");
        Scenario scenario = loadScenario(exampleScenario());
        for (const QString& setting : QStringList{"port=0"} + settings)
            assign(scenario, "strategies.api." + setting, builtinRegistry());
        document.reset(scenario, {});
    }

    /// Returns the announcement, or else the problem.
    QString play()
    {
        run.play();
        const bool hasBegun =
            QTest::qWaitFor([this] { return !run.announcements().isEmpty() || !run.isLive(); }, 30'000);
        return hasBegun && run.isLive() ? run.announcements().front() : run.problems().at(0).text();
    }
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void servesAndShowsCommandsWhilePaused()
    {
        Session session({});
        Client client(session.play());
        QCOMPARE(client.ask("GET /v1/status").status, 200);
        session.run.pause();
        QTRY_COMPARE(client.get("/v1/status").value("state"), "paused");
        const double time = client.get("/v1/status").value("time_s").toDouble();
        QCOMPARE(client.ask("PUT /v1/lanes/lane2", R"({"open": true})").status, 200);
        QCOMPARE(client.get("/v1/leds/lane2_3").value("color"), "green");
        QTRY_COMPARE(toSeconds(session.run.cursor()), time);
        const QJsonObject recorded =
            session.run.record()->read([](const Catalog& catalog) { return catalog.commands.at(0); });
        QCOMPARE(recorded["at_s"], time);
        QCOMPARE(recorded["lane"], "lane2");
    }

    void lockStepLiftsThePaceAndYieldsToPauseAndReset()
    {
        Session session({"lock_step=true"});
        // At this speed, the step would take far longer than the client waits.
        session.run.setSpeed(0.01);
        Client client(session.play());
        QCOMPARE(client.step(30'000).value("status")["time_s"], 30.1);
        QTRY_COMPARE(toSeconds(session.run.cursor()), 30.1);

        session.run.pause();
        Client other(session.run.announcements().front());
        QTRY_COMPARE(other.get("/v1/status").value("state"), "paused");
        client.send("POST /v1/step", R"({"ms": 100})");
        // Once the step has arrived, a second is refused before its body is looked at.
        QTRY_COMPARE(other.ask("POST /v1/step", "{}").status, 409);
        QCOMPARE(other.get("/v1/status").value("time_s"), 30.1);
        session.run.reset();
        QCOMPARE(client.receive().status, 503);
    }

    void itsRecordingReplaysHereAndOnTheCommandLine()
    {
        Session session({"lock_step=true"});
        RunController& run = session.run;
        Client client(session.play());
        client.step(1300);
        client.ask("PUT /v1/lights/light", R"({"green": true})");
        client.step(20'000);
        client.ask("POST /v1/end", "{}");
        QTRY_VERIFY_WITH_TIMEOUT(run.summary(), 30'000);
        const QString digest = run.summary()->digest;
        const Scratch folder;
        const QString file = folder.path("run.swrun");
        RecordingWriter(file, run.recordedScenario(), run.record()).finish(*run.summary());
        QCOMPARE(runCli({"run", file, "--json"}).json().value("digest"), digest);

        HostServices services(session.resources);
        session.document.reset(openScenario(file, {}, services), {});
        QVERIFY(!run.summary());
        run.runTo();
        QTRY_VERIFY_WITH_TIMEOUT(run.summary(), 30'000);
        QCOMPARE(run.summary()->digest, digest);
    }

    void aNewRunTakesOverThePortAtOnce()
    {
        Session first({});
        const quint16 port = Client(first.play()).port;
        first.run.reset();
        first.document.edit("Fix the port", {{"strategies.api.port", port}});
        for (int i = 0; i < 3; ++i) {
            VERIFY_CONTAINS(first.play(), QStringLiteral(":%1/v1").arg(port));
            first.run.reset();
        }
    }

    void aScreenshotRunWaitsForNoClient()
    {
        Session session({"lock_step=true"});
        session.run.keepOutsideOut();
        session.run.runTo(std::chrono::seconds(2));
        QTRY_COMPARE_WITH_TIMEOUT(toSeconds(session.run.cursor()), 2.0, 30'000);
        QVERIFY(session.run.announcements().isEmpty());
    }
};

SIMWRIGHT_SUITE(WindowTest)
#include "WindowTest.moc"
