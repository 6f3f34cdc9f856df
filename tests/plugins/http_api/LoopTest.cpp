#include "tests/plugins/http_api/OpenApi.h"
#include "tests/plugins/http_api/Peers.h"
#include "tests/support/Suite.h"

#include <QXmlStreamReader>

using namespace simwright::testing;

namespace {

constexpr int vehicleCount = 18;

/// A posted notice in the form of one from GET /v1/notices.
QJsonObject noticeFrom(const QByteArray& xml)
{
    QXmlStreamReader reader(xml);
    const auto nextElement = [&] {
        reader.readNextStartElement();
        QJsonObject json;
        for (const QXmlStreamAttribute& attribute : reader.attributes()) {
            bool isNumber = false;
            const double number = attribute.value().toDouble(&isNumber);
            json[attribute.name()] = isNumber ? QJsonValue(number) : QJsonValue(attribute.value().toString());
        }
        return json;
    };
    QJsonObject notice = nextElement();
    notice["type"] = reader.name().toString();
    notice["vehicle"] = nextElement();
    while (!reader.atEnd())
        reader.readNext();
    return reader.hasError() ? QJsonObject() : notice;
}

QJsonValue pushed(Client& client, const QString& what, const QString& count)
{
    return client.get("/v1/status").value("pushed")[what][count];
}

ProgramResult end(Client& client, ServedRun& run)
{
    client.ask("POST /v1/end", "{}");
    return run.result();
}

void verifyReplay(const ProgramResult& live, const QString& recording)
{
    const ProgramResult replay = runCli({"run", recording, "--json"});
    QCOMPARE(replay.err, "");
    QCOMPARE(live.json().value("digest").toString().isEmpty(), false);
    for (const char* key : {"digest", "metrics", "sim_time_s"})
        QCOMPARE(replay.json().value(key), live.json().value(key));
}

} // namespace

class LoopTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleControllerLoadsTheDeckAndItsRunReplays_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::newRow("bow") << "world.loading=bow";
        QTest::newRow("stern") << "world.loading=stern";
        QTest::newRow("noise") << "world.noise_percent=2";
    }

    void theExampleControllerLoadsTheDeckAndItsRunReplays()
    {
        QFETCH(QString, setting);
        const Scratch folder;
        ServedRun run({"lock_step=true", setting}, {"--out", folder.path()});
        const ProgramResult controller =
            runProgram("python3", {sourcePath("examples/cardeck_controller/controller.py"), run.url()},
                       {"SIMWRIGHT_API_TOKEN="});
        QVERIFY2(controller.status == 0, qPrintable(controller.out + controller.err));
        const ProgramResult live = run.result();
        const QJsonValue metrics = live.json().value("metrics");
        QCOMPARE(metrics["vehicles_on_board"], vehicleCount);
        QCOMPARE(metrics["collisions"], 0);
        QCOMPARE(metrics["misplaced"], 0);
        QVERIFY(metrics["max_heel_deg"].toDouble(9) < 1);
        verifyReplay(live, folder.path("run.swrun"));
    }

    void timePassesOnlyInSteps()
    {
        ServedRun run({"lock_step=true"}, {"--set", "duration_s=100"});
        Client client(run.announcement());
        QCOMPARE(client.get("/v1/status").value("time_s"), 0.1);
        const QJsonObject first = client.step(60'000);
        QCOMPARE(first["status"]["time_s"], 60.1);
        QCOMPARE(first["readings"].toArray().size(), 600);
        for (int i = 0; i < 600; ++i)
            COMPARE_NEAR(first["readings"][i]["time_s"].toDouble(), 0.1 * (i + 1), 1e-9);
        QCOMPARE(first["notices"], client.get("/v1/notices").value("notices"));
        QCOMPARE(client.get("/v1/status"), first["status"].toObject());
        QCOMPARE(first["status"]["registered"], vehicleCount);
        QCOMPARE(first["status"]["waiting"], vehicleCount);

        const QJsonObject last = client.step(60'000);
        QCOMPARE(last["status"]["state"], "ended");
        QCOMPARE(last["status"]["time_s"], 100);
        QCOMPARE(last["notices"], QJsonArray());
        // A client that only reads changes nothing.
        QCOMPARE(
            run.result().json().value("digest"),
            runCli({"run", exampleScenario(), "--set", "duration_s=100", "--json"}).json().value("digest"));
    }

    void outlivesAClientThatHangsUp()
    {
        const ServedRun run;
        Client quitter(run.announcement());
        quitter.send("POST /v1/step", R"({"ms": 60000})");
        quitter.hangUp();
        Client client(run.announcement());
        QTRY_COMPARE_WITH_TIMEOUT(client.get("/v1/status").value("time_s"), 60.1, 30'000);
        QCOMPARE(client.step(100).value("status")["time_s"], 60.2);
    }

    void givesUpOnASilentClientIfAskedTo()
    {
        const ProgramResult result = ServedRun({"lock_step=true", "client_timeout_s=0.05"}).result();
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "no request came");
    }

    void aRealTimeRunPushesItsReadingsAndReplays()
    {
        const Scratch folder;
        Receiver receiver;
        ServedRun run({"readings_url=" + receiver.url()}, {"--realtime", "--out", folder.path()});
        Client client(run.announcement());
        QCOMPARE(client.ask("POST /v1/step", R"({"ms": 100})").status, 409);
        QCOMPARE(client.ask("PUT /v1/lights/light", R"({"green": true})").status, 200);
        QTRY_VERIFY_WITH_TIMEOUT(receiver.accepted.size() >= 8, 30'000);
        const ProgramResult live = end(client, run);

        const OpenApi file;
        double last = -1;
        for (const QByteArray& body : receiver.accepted) {
            QCOMPARE(file.faultsOfPush(parseObject(body)), QStringList());
            const double time = parseObject(body).value("time_s").toDouble();
            QVERIFY(time > std::exchange(last, time));
        }
        const QJsonValue timings = live.json().value("timings");
        // The run may end before it has the answer to its last post.
        COMPARE_NEAR(timings["api.readings_sent"].toDouble(), static_cast<double>(receiver.accepted.size()),
                     1);
        COMPARE_NEAR(timings["api.readings_sent"].toDouble() + timings["api.readings_dropped"].toDouble(),
                     live.json().value("sim_time_s").toDouble() * 10, 1e-6);
        verifyReplay(live, folder.path("run.swrun"));
    }

    void postsNoticesInOrderThroughFailures()
    {
        Receiver receiver;
        receiver.statusFor = [](qsizetype post) {
            return post == 0 ? 400 : (post == 3 || post == 4 ? 503 : 200);
        };
        ServedRun run({"lock_step=true", "notices_url=" + receiver.url()});
        Client client(run.announcement());
        client.ask("PUT /v1/lights/heavy", R"({"green": true})");
        const QJsonObject step = client.step(60'000);
        QJsonArray expected = step["notices"].toArray();
        QCOMPARE(expected.size(), 2 * vehicleCount + 3);
        QCOMPARE(step["status"]["waiting"], vehicleCount - 3);
        QCOMPARE(client.get("/v1/notices?after=38").value("notices"), QJsonArray{expected.last()});
        QTRY_COMPARE_WITH_TIMEOUT(pushed(client, "notices", "pending"), 0, 30'000);

        // The 400 is final, and the 503s are tried again.
        expected.removeFirst();
        QCOMPARE(receiver.accepted.size(), expected.size());
        for (qsizetype i = 0; i < expected.size(); ++i)
            QCOMPARE(noticeFrom(receiver.accepted[i]), expected[i].toObject());
        const ProgramResult result = end(client, run);
        QCOMPARE(result.json().value("timings")["api.notices_retries"], 2);
        VERIFY_CONTAINS(result.err, "notices_url: 1 of 39 posts did not reach the receiver");
    }

    void aSilentOrDeadReceiverStallsNothing_data()
    {
        QTest::addColumn<bool>("isDead");
        QTest::newRow("silent") << false;
        QTest::newRow("dead") << true;
    }

    void aSilentOrDeadReceiverStallsNothing()
    {
        QFETCH(bool, isDead);
        Receiver receiver;
        receiver.statusFor = [](qsizetype) { return 0; };
        // More notices than the queue holds.
        ServedRun run({"lock_step=true", "readings_url=" + receiver.url(), "notices_url=" + receiver.url(),
                       "world.objects.car.count=2200", "world.objects.car.interval_s=0"});
        if (isDead)
            receiver.close();
        Client client(run.announcement());
        const QJsonObject step = client.step(30'000);
        QCOMPARE(step["status"]["time_s"], 30.1);
        QVERIFY(pushed(client, "readings", "pending").toInt(99) <= 5);
        QVERIFY(pushed(client, "notices", "pending").toInt(9999) <= 4097);
        QVERIFY(pushed(client, "notices", "dropped").toInt() > 0);

        const ProgramResult result = end(client, run);
        QCOMPARE(result.status, 0);
        QCOMPARE(result.json().value("timings")["api.readings_dropped"], 301);
        QCOMPARE(result.json().value("timings")["api.notices_dropped"].toInt(),
                 step["notices"].toArray().size());
    }
};

SIMWRIGHT_SUITE(LoopTest)
#include "LoopTest.moc"
