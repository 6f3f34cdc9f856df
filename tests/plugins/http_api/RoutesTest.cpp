#include "tests/plugins/http_api/OpenApi.h"
#include "tests/plugins/http_api/Peers.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::testing;

namespace {

/// The example, with a ramp to a second deck and a planner, so that no list is empty.
const QStringList withEverything{
    "lock_step=true",
    R"(world.objects.top={"type": "deck", "floor_m": 7.5, "outline": [[2, -1], [8, -1], [8, -14], [2, -14]]})",
    R"(world.objects.up={"type": "ramp", "deck": "main", "to_deck": "top", "points": [[19, -3], [8, -3]]})",
    R"(strategies.plan={"type": "cargo_planner"})"};

QJsonValue named(const QJsonValue& list, const QString& id)
{
    for (const QJsonValue item : list.toArray()) {
        if (item["id"] == id)
            return item;
    }
    return {};
}

} // namespace

class RoutesTest : public QObject {
    Q_OBJECT

private slots:
    void everyRouteAnswersAsTheOpenApiFileSays()
    {
        const ServedRun run(withEverything);
        Client client(run.announcement());
        const OpenApi file;
        QStringList routes = client.get("/v1").value("routes").toVariant().toStringList();
        const QStringList documented = file.routes();
        QCOMPARE(QSet<QString>(routes.begin(), routes.end()),
                 QSet<QString>(documented.begin(), documented.end()));
        QCOMPARE(client.ask("GET /v1/openapi.yaml").body, contentsOf(OpenApi::file()));
        QVERIFY(routes.removeOne("GET /v1/openapi.yaml"));
        QVERIFY(!client.get("/v1/plan").value("placements").toArray().isEmpty());

        const QHash<QString, QString> ids{{"readings", "s1_1"}, {"lanes", "lane1"}, {"leds", "lane1_2"},
                                          {"signs", "lane2"},   {"ramps", "up"},    {"lights", "heavy"}};
        const QHash<QString, QByteArray> bodies{
            {"lanes", R"({"open": true})"},
            {"leds", R"({"color": "red"})"},
            {"signs", R"({"aspect": "down_left"})"},
            {"ramps", R"({"open": true})"},
            {"lights", R"({"green": true, "deck": "main"})"},
            {"phase", R"({"phase": "unloading"})"},
            {"commands", R"({"commands": [{"type": "set_lane", "lane": "lane3", "open": true}]})"},
            {"step", R"({"ms": 5000})"},
            {"end", "{}"}};
        QCOMPARE(routes.back(), "POST /v1/end");
        for (const QString& route : routes) {
            const QString subject = route.section('/', 2, 2);
            const QByteArray body = route.startsWith("GET") ? QByteArray() : bodies[subject];
            const Answer answer = client.ask(QString(route).replace("{id}", ids[subject]).toUtf8(), body);
            QVERIFY2(answer.status == 200, qPrintable(route + ": " + answer.body));
            QCOMPARE(file.faultsOfAnswer(route, 200, answer.json()), QStringList());
            if (body.isEmpty())
                continue;
            const QJsonObject sent = parseObject(body);
            QCOMPARE(file.faultsOfRequest(route, sent), QStringList());
            for (const QString& key : route.startsWith("PUT") ? sent.keys() : QStringList())
                QCOMPARE(answer.json().value(key), sent[key]);
        }
        QCOMPARE(file.faultsOfAnswer("GET /v1/leds/{id}", 200, {{"colour", "red"}}),
                 QStringList({"body.colour is not documented", "body lacks color"}));
    }

    void describesTheSiteInTheShipsFrame()
    {
        const ServedRun run;
        Client client(run.announcement());
        const QJsonObject site = client.get("/v1/site");
        QCOMPARE(named(site["lanes"], "lane2")["points"],
                 QJsonArray({QJsonArray{62, 6, 2.5}, QJsonArray{20, 6, 2.5}}));
        const QJsonValue sensor = named(site["sensors"], "s2_1");
        QCOMPARE(sensor["position"], QJsonArray({20.5, 6, 7}));
        QCOMPARE(sensor["along_m"], 41.5);
        QCOMPARE(sensor["leads_to"], QJsonArray{"lane2"});

        QCOMPARE(client.ask("POST /v1/commands", R"({"commands": [{"type": "set_loading", "end": "stern"}]})")
                     .status,
                 200);
        client.step(100);
        QCOMPARE(named(client.get("/v1/site").value("sensors"), "s2_1")["along_m"], 0.5);
    }

    void keepsNoReturnAndNotSentApart()
    {
        const ServedRun run({"lock_step=true", "sensors.s2.max_range_m=1", "sensors.s3.errors.fault=dead"});
        Client client(run.announcement());
        const QJsonValue frame = client.step(300).value("readings")[2];
        const auto expect = [&](const QString& id, const QString& state, const QJsonValue& code,
                                const QJsonValue& range) {
            const qsizetype index = frame["sensors"].toVariant().toStringList().indexOf(id);
            QCOMPARE(frame["codes"][index], code);
            QCOMPARE(frame["ranges_m"][index], range);
            QCOMPARE(client.get("/v1/readings/" + id.toUtf8()), QJsonObject({{"time_s", frame["time_s"]},
                                                                             {"sensor", id},
                                                                             {"state", state},
                                                                             {"code", code},
                                                                             {"range_m", range}}));
        };
        // 441 to 450 cm.
        expect("s1_4", "value", 43, 4.5);
        expect("s2_4", "no_return", 63, QJsonValue());
        expect("s3_4", "not_sent", QJsonValue(), QJsonValue());
    }

    void refusesBadRequestsWithTheCause()
    {
        struct Case {
            QByteArray request;
            QByteArray body;
            int status;
            QString cause;
            QString place;
        };
        const auto batch = [](const QByteArray& second) {
            return R"({"commands": [{"type": "set_lane", "lane": "lane1", "open": true}, )" + second + "]}";
        };
        const std::vector<Case> cases{
            {"GET /v2/status", "", 404, "no route '/v2/status'"},
            {"GET /v1/leds/lane1_99", "", 404, "no led 'lane1_99'"},
            {"GET /v1/readings/", "", 200},
            {"GET /v1/readings/s9", "", 404, "no sensor 's9'"},
            {"PUT /v1/ramps/lane1", R"({"open": true})", 404, "no ramp 'lane1'"},
            {"DELETE /v1/lanes/lane1", "", 405, "takes GET or PUT, not DELETE"},
            {"GET /v1/notices?after=x", "", 400, "sequence number", "after"},
            {"GET /v1/status?full=1", "", 400, "no parameter 'full'", "full"},
            {"PUT /v1/lanes/lane1", "", 400, "empty"},
            {"PUT /v1/lanes/lane1", R"({"open": tru})", 400, "malformed JSON at byte"},
            {"PUT /v1/lanes/lane1", "[]", 400, "must be a JSON object"},
            {"PUT /v1/lanes/lane1", "{}", 400, "missing", "open"},
            {"PUT /v1/lanes/lane1", R"({"open": null})", 400, "null", "open"},
            {"PUT /v1/lanes/lane1", R"({"open": "yes"})", 400, "expected true or false", "open"},
            {"PUT /v1/lanes/lane1", R"({"open": true, "lane": "lane2"})", 400, "no key 'lane'", "lane"},
            {"PUT /v1/leds/lane1_1", R"({"color": "blue"})", 400, "one of red, green", "color"},
            {"PUT /v1/lights/heavy", R"({"green": true, "deck": "sun"})", 400, "no deck 'sun'", "deck"},
            {"PUT /v1/phase", R"({"phase": "sailing"})", 400, "one of loading, unloading", "phase"},
            {"POST /v1/step", R"({"ms": 150})", 400, "multiple of 100", "ms"},
            {"POST /v1/step", R"({"ms": 1e30})", 400, "multiple of 100", "ms"},
            {"POST /v1/commands", R"({"commands": 3})", 400, "a list", "commands"},
            {"POST /v1/commands", batch("7"), 400, "an object", "commands.1"},
            {"POST /v1/commands", batch(R"({"type": "set_lid"})"), 400, "did you mean 'set_led'",
             "commands.1"},
            {"POST /v1/commands", batch(R"({"type": "set_led", "led": "lane1_1"})"), 400, "missing",
             "commands.1.color"},
            {"POST /v1/commands", batch(R"({"type": "set_noise"})"), 400, "missing", "commands.1.percent"},
            {"POST /v1/commands", batch(R"({"type": "set_led", "led": "x", "color": "red"})"), 400,
             "no led 'x'", "commands.1.led"},
            {"POST /v1/commands", batch(R"({"type": "end_run", "at_s": 9})"), 400, "at once",
             "commands.1.at_s"},
            {"POST /v1/commands", R"({"commands": [{"type": "set_fault", "sensor": "x", "fault": "dead"}]})",
             409, "no sensor 'x'", "commands.0.sensor"},
            {"POST /v1/commands", QByteArray(3 << 20, ' '), 413, "1 MiB"}};

        const ServedRun run;
        Client client(run.announcement());
        const OpenApi file;
        const QJsonObject before = client.get("/v1/signals");
        for (const Case& each : cases) {
            const Answer answer = client.ask(each.request, each.body);
            QVERIFY2(answer.status == each.status,
                     (each.request + ": " + answer.head + answer.body).constData());
            VERIFY_CONTAINS(answer.json().value("error").toString(), each.cause);
            QCOMPARE(answer.json().value("place").toString(), each.place);
            if (answer.status != 200)
                QCOMPARE(file.faultsOfAnswer("GET /v1", answer.status, answer.json()), QStringList());
        }
        QCOMPARE(client.get("/v1/signals"), before);
    }

    void survivesMangledBodies()
    {
        const ServedRun run;
        Client client(run.announcement());
        const QByteArray sound =
            R"({"commands":[{"type":"set_light","loading_lane":"heavy","green":true,"deck":"main"},)"
            R"({"type":"set_led","led":"lane1_2","color":"green"}]})";
        Random random(1, "mangling");
        const auto below = [&](qsizetype limit) {
            return static_cast<qsizetype>(random.below(static_cast<std::uint64_t>(limit)));
        };
        for (int i = 0; i < 300; ++i) {
            QByteArray body = sound;
            body.replace(below(body.size()), below(6), sound.mid(below(sound.size()), below(6)));
            const Answer answer = client.ask("POST /v1/commands", body);
            QVERIFY2(answer.status == 200 || (answer.status == 400 && answer.json().contains("error")),
                     body.constData());
        }
    }

    void turnsAwayWebPages()
    {
        const ServedRun run;
        const auto statusWith = [&](const QByteArray& header, const QByteArray& value) {
            Client client(run.announcement());
            client.headers[header] = value;
            return client.ask("PUT /v1/lanes/lane1", R"({"open": true})").status;
        };
        QCOMPARE(statusWith("Origin", "http://page.test"), 403);
        QCOMPARE(statusWith("Origin", "null"), 403);
        QCOMPARE(statusWith("Host", "page.test"), 403);
        QCOMPARE(statusWith("Host", "127.0.0.1.page.test"), 403);
        QCOMPARE(statusWith("Content-Type", "text/plain"), 415);
        QCOMPARE(statusWith("Content-Type", ""), 415);
        QCOMPARE(Client(run.announcement()).get("/v1/lanes/lane1").value("open"), false);
        QCOMPARE(statusWith("Host", "localhost:80"), 200);
        QCOMPARE(statusWith("Host", "[::1]:80"), 200);
        QCOMPARE(statusWith("Content-Type", "Application/JSON; charset=utf-8"), 200);
    }

    void needsATokenBeyondLoopback()
    {
        const auto validate = [](const QString& token) {
            return runCli({"validate", exampleScenario(), "--set", "strategies.api.address=0.0.0.0"},
                          {"SIMWRIGHT_API_TOKEN=" + token});
        };
        QCOMPARE(validate("").status, 2);
        VERIFY_CONTAINS(validate("").err,
                        "strategies.api.address: 0.0.0.0 is not loopback, so the API needs a token");
        VERIFY_CONTAINS(validate("short").err, "16 or more");
        QCOMPARE(validate("a-token-of-the-tests").status, 0);
    }

    void checksTheTokenAndRecordsItNowhere()
    {
        const QByteArray token = "a-token-of-the-tests";
        const Scratch folder;
        for (const bool isInFile : {false, true}) {
            ServedRun run(
                {"lock_step=true", "token_file=" + (isInFile ? folder.write("token", token + '\n') : "")},
                {"--out", folder.path("out")},
                {"SIMWRIGHT_API_TOKEN=" + (isInFile ? "the-file-comes-first" : token)});
            Client client(run.announcement());
            for (const QByteArray& wrong :
                 {QByteArray(), token, "Bearer " + token + 'x', "Bearer " + token.chopped(1)}) {
                client.headers["Authorization"] = wrong;
                QCOMPARE(client.ask("POST /v1/end", "{}").status, 401);
            }
            client.headers["Authorization"] = "Bearer " + token;
            QCOMPARE(client.ask("GET /v1/status").status, 200);
            client.headers["Authorization"] = "";
            QCOMPARE(client.ask("GET /v1/status").status, 401);
            client.headers["Authorization"] = "bearer " + token;
            QCOMPARE(client.ask("POST /v1/end", "{}").status, 200);
            const ProgramResult result = run.result();
            QCOMPARE(result.status, 0);
            const QByteArray recording = contentsOf(folder.path("out/run.swrun"));
            QVERIFY(recording.contains("http_api"));
            QVERIFY(!(recording + (run.announcement() + result.out + result.err).toUtf8()).contains(token));
        }
    }

    void namesBadSettings()
    {
        const Receiver occupant;
        ServedRun run({"lock_step=true", "port=" + QString::number(occupant.port())});
        VERIFY_CONTAINS(run.announcement(), "strategies.api.port: cannot listen on port");
        VERIFY_CONTAINS(run.announcement(), "in use");
        QCOMPARE(run.result().status, 2);
        // A plain run does not listen, so it does not mind.
        QCOMPARE(ServedRun({"port=" + QString::number(occupant.port())}).result().status, 0);

        for (const QString setting : {"address=ferry", "readings_url=file:///tmp/x",
                                      "notices_url=127.0.0.1:9", "notices_url=http://me:secret@127.0.0.1/"}) {
            const ProgramResult result =
                runCli({"validate", exampleScenario(), "--set", "strategies.api." + setting});
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, "strategies.api." + setting.section('=', 0, 0));
        }
    }
};

SIMWRIGHT_SUITE(RoutesTest)
#include "RoutesTest.moc"
