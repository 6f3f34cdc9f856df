#include "Instances.h"
#include "tests/support/Suite.h"
#include "tests/support/paths/CsvRows.h"

#include <QDir>
#include <QJsonArray>

using namespace simwright::testing;

#define VERIFY_RAN(result) QVERIFY2((result).status == 0, qPrintable((result).err))

class InstancesTest : public QObject {
    Q_OBJECT

private slots:
    void contestRecordsAreRecounted_data()
    {
        QTest::addColumn<QString>("year");
        QTest::addColumn<QString>("instance");
        QTest::addColumn<int>("tasks");
        QTest::addRow("2023") << QString("lorr2023") << QString("MR23-I-04.json") << 1741;
        QTest::addRow("2024") << QString("lorr2024") << QString("random_32_32_20_100.json") << 1186;
    }

    void contestRecordsAreRecounted()
    {
        QFETCH(QString, year);
        QFETCH(QString, instance);
        QFETCH(int, tasks);
        REQUIRE_DATA(folder, "warehouse/" + year);
        const Instances files;
        const Scratch unpacked;
        const QString zip = QDir(folder + "/best").entryInfoList({"*.zip"}).at(0).filePath();
        VERIFY_RAN(runProgram(CMAKE_COMMAND,
                              {"-E", "chdir", unpacked.path(), CMAKE_COMMAND, "-E", "tar", "xf", zip}));
        const QString record = QDir(unpacked.path()).entryInfoList({"*.json"}).at(0).filePath();

        QStringList arguments =
            QStringList{"--set", "duration_s=500"} + Instances::replaying("planner", record);
        if (year == "lorr2024")
            arguments += Instances::replaying("assigner", record);
        const ProgramResult result = files.run(folder + "/random/" + instance, arguments);
        VERIFY_RAN(result);
        QCOMPARE(metricOf(result, "tasks_finished"), tasks);
        QCOMPARE(metricOf(result, "collisions"), 0);
        const PathVerdict verdict = files.verdict(readLifelongProblem(folder + "/random/" + instance));
        QCOMPARE(verdict.faults, QStringList());
        QCOMPARE(verdict.steps, 500);
        QCOMPARE(std::ssize(verdict.finishedSteps), tasks);
    }

    void publicInstancesKeepTheRules_data()
    {
        QTest::addColumn<QString>("instance");
        for (const char* instance : {"lorr2023/random/MR23-I-04.json", "lorr2023/random/MR23-I-05.json",
                                     "lorr2023/warehouse_small/EI23-warehouse_small_100.json",
                                     "lorr2024/random/random_32_32_20_100.json"})
            QTest::newRow(instance) << QString(instance);
    }

    void publicInstancesKeepTheRules()
    {
        QFETCH(QString, instance);
        REQUIRE_DATA(file, "warehouse/" + instance);
        const Instances files;
        const ProgramResult result = files.run(file, {"--set", "duration_s=40"});
        VERIFY_RAN(result);
        const PathVerdict verdict = files.verdict(readLifelongProblem(file));
        QCOMPARE(verdict.faults, QStringList());
        QCOMPARE(verdict.steps, 40);
        QVERIFY(verdict.finishedSteps.size() > 10);
        QCOMPARE(metricOf(result, "tasks_finished"), std::ssize(verdict.finishedSteps));
    }

    void lifelongRunsKeepTheRules_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<int>("reveal");
        QTest::addColumn<bool>("wraps");
        QTest::addRow("pool") << QString() << 0 << true;
        QTest::addRow("roundrobin") << QString("roundrobin") << 1 << true;
        QTest::addRow("roundrobin, two known") << QString("roundrobin") << 2 << true;
        QTest::addRow("roundrobin_fixed") << QString("roundrobin_fixed") << 1 << false;
        QTest::addRow("roundrobin-fixed") << QString("roundrobin-fixed") << 2 << false;
        QTest::addRow("greedy") << QString("greedy") << 1 << false;
    }

    void lifelongRunsKeepTheRules()
    {
        QFETCH(QString, rule);
        QFETCH(int, reveal);
        QFETCH(bool, wraps);
        const Instances files;
        const QString file = rule.isEmpty() ? files.lifelong()
                                            : files.lifelong({{"version", QJsonValue()},
                                                              {"taskFile", "goals.tasks"},
                                                              {"numTasksReveal", reveal},
                                                              {"taskAssignmentStrategy", rule}});
        const ProgramResult result = files.run(file, {"--set", "duration_s=120"});
        VERIFY_RAN(result);
        const PathVerdict verdict = files.verdict(readLifelongProblem(file));
        QCOMPARE(verdict.faults, QStringList());
        const auto finished = static_cast<double>(verdict.finishedSteps.size());
        QCOMPARE(metricOf(result, "tasks_finished"), finished);
        QVERIFY2(wraps ? finished > 14 : finished == 7, qPrintable(QString::number(finished)));
    }

    void theRoundGivesTheDuration()
    {
        const Instances files;
        QDir(files.path()).mkdir("domain");
        files.write("simulation_time.json", "{\"other\": 5, \"deep\": 12}");
        QFile::rename(files.lifelong({{"mapFile", "../small.map"},
                                      {"agentFile", "../small.agents"},
                                      {"taskFile", "..\\small.tasks"}}),
                      files.path("domain/deep.json"));
        QCOMPARE(files.run(files.path("domain/deep.json")).json()["sim_time_s"].toDouble(), 12);
    }

    void anImportedInstanceRunsInContinuousMotion()
    {
        const Instances files;
        const ProgramResult result =
            files.run(files.lifelong(), {"--set", "duration_s=90", "--set", "world.motion=continuous"});
        VERIFY_RAN(result);
        QVERIFY(metricOf(result, "tasks_finished") >= 3);
        QCOMPARE(metricOf(result, "collisions"), 0);
    }

    void aOneShotCostsItsLastArrivals()
    {
        const Instances files;
        // The first robot passes its goal and comes back, and the last starts on its own.
        const QString file = files.scen({"0 0 1 0", "0 2 3 1", "0 3 0 3"});
        const ProgramResult result = files.run(file, files.scripted({"e,e,w", "e,e,e,W,n", ""}));
        VERIFY_RAN(result);
        QCOMPARE(metricOf(result, "sum_of_costs"), 3 + 5 + 0);
        QCOMPARE(metricOf(result, "lower_bound"), 1 + 4 + 0);
        QCOMPARE(metricOf(result, "makespan_s"), 5);
        QCOMPARE(result.json()["sim_time_s"].toDouble(), 5);

        // On their goals after each step: 2, 1, 2, 2, 3.
        const QJsonArray channels =
            runCli({"log", "info", files.path("out/run.swrun"), "--json"}).json().value("channels").toArray();
        const auto onGoal = std::find_if(channels.begin(), channels.end(), [](const QJsonValue& channel) {
            return channel["name"] == "robots.on_goal";
        });
        QVERIFY(onGoal != channels.end());
        QCOMPARE((*onGoal).toObject().value("mean").toDouble(), 2);
    }

    void plannersSolveAOneShot_data()
    {
        QTest::addColumn<QString>("planner");
        for (const char* planner : {"one_shot_planner", "fleet_planner", "astar_planner"})
            QTest::newRow(planner) << QString(planner);
    }

    void plannersSolveAOneShot()
    {
        QFETCH(QString, planner);
        const Instances files;
        const QString file = files.scen({"0 0 4 2", "5 0 0 3", "3 3 5 1", "1 0 2 0"});
        const ProgramResult result =
            files.run(file, {"--option", "agents=3", "--option", "planner=" + planner});
        VERIFY_RAN(result);
        const PathProblem problem = readOneShotProblem(file, 3);
        const PathVerdict verdict = files.verdict(problem);
        QCOMPARE(verdict.faults, QStringList());
        QCOMPARE(metricOf(result, "sum_of_costs"), verdict.sumOfCosts);
        QCOMPARE(metricOf(result, "makespan_s"), verdict.makespan);
        QCOMPARE(metricOf(result, "lower_bound"), lowerBoundOf(problem));
    }

    void theRoutesTableHoldsTheLastColumnOfAScen()
    {
        REQUIRE_DATA(file, "warehouse/movingai/random-32-32-10-random-1.scen");
        const Instances files;
        VERIFY_RAN(files.run(file, {"--option", "agents=50", "--option", "planner=astar_planner"}));
        const QByteArrayList published = contentsOf(file).split('\n').mid(1, 50);
        CsvRows routes(files.path("out/tables/routes.csv"), {"robot", "diagonals", "length_cells"});
        for (int robot = 0; robot < published.size(); ++robot) {
            QVERIFY(routes.next());
            QCOMPARE(routes.integer(0), robot);
            QCOMPARE(routes.integer(1), 1);
            COMPARE_NEAR(QByteArray::fromStdString(std::string(routes.text(2))).toDouble(),
                         published[robot].split('\t').last().trimmed().toDouble(), 1e-6);
        }
    }

    void anUnsolvedOrIllegalRunFails()
    {
        const Instances files;
        const QString file = files.scen({"0 0 2 0", "1 0 0 0"});
        const ProgramResult unsolved = files.run(file, files.scripted({"s", "w"}) << "--set"
                                                                                  << "duration_s=9");
        QCOMPARE(unsolved.status, 1);
        VERIFY_CONTAINS(unsolved.err, "unsolved after 9 s, with 1 of 2 robots off their goals (robot0)");
        QVERIFY(std::isnan(metricOf(unsolved, "sum_of_costs")));

        const ProgramResult illegal = files.run(file, files.scripted({"e", "w"}));
        QCOMPARE(illegal.status, 1);
        VERIFY_CONTAINS(illegal.err, "strategy planner (replay_planner): robot0 and robot1 would swap");
    }

    void aBareMapRunsInBothMotions()
    {
        const Instances files;
        const QString map =
            files.write("hall.map", "type octile\nheight 6\nwidth 9\nmap\n.........\n.........\n"
                                    "..TTTTT..\n.........\n.........\n.........\n");
        for (const QString settings : {"world.motion=continuous", "world.motion=grid",
                                       "world.motion=grid world.grid_moves=four_way"}) {
            QStringList arguments;
            for (const QString& setting : settings.split(' '))
                arguments << "--set" << setting;
            const ProgramResult result = files.run(map, arguments);
            VERIFY_RAN(result);
            QVERIFY2(metricOf(result, "tasks_finished") > 0, qPrintable(settings));
            QCOMPARE(metricOf(result, "collisions"), 0);
        }
    }

    void filesAsPeopleSaveThemGiveTheSameRun()
    {
        const Instances files;
        const auto digest = [&] {
            return files.run(files.lifelong(), {"--set", "duration_s=30"}).json()["digest"].toString();
        };
        const QString clean = digest();
        QVERIFY(!clean.isEmpty());
        files.write("small.agents", "\xEF\xBB\xBF"
                                    "4 \r\n\r\n0\r\n 12\r\n# a note\r\n5\r\n19");
        files.write("small.tasks", "7;\n3;14\n15, 15\n\"18\",\"4\"\n10\t0\n21 6\n2,16,\n13,9\n\n");
        QCOMPARE(digest(), clean);
    }

    void badFilesAreNamed_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("message");
        const auto add = [](const QString& name, const QString& content, const char* message) {
            QTest::newRow(message) << name << content << QString(message);
        };
        add("small.agents", "3\n0\n7\n5\n", "line 3: cell 7 (row 1, column 1) is inside a wall");
        add("small.agents", "3\n0\n5\n5\n", "line 4: the start at row 0, column 5 is also that of line 3");
        add("small.agents", "#\n4\n0\n1\n2\n", "line 2: the count is 4, but the file ends after 3");
        add("small.agents", "2\n0\n1\n", "line 3: 3 robots were asked for, but the file ends after 2");
        add("small.agents", "3\n0\n1,2\n3\n", "line 3: a start is one number");
        add("small.agents", "", "the file is empty");
        add("small.tasks", "1\n3,24\n", "line 2: cell 24 is outside the map of 4 rows and 6 columns");
        add("small.tasks", "1\n3,1.5\n", "line 2: a cell must be a whole number");
        add("small.tasks", "3,4\n5,6\n", "line 1: the first line must be the count");
        add("small.json", "{\"mapFile\": \"small.map\",\n\"agentFile\" \"x\"}",
            "line 2: this is not valid JSON");
        add("small.json", "// A note\n{\"mapFile\": \"small.map\", \"agentFile\": \"x\"}",
            "line 1: this is not valid JSON");
        add("small.json", "{\"mapFile\": \"gone.map\", \"agentFile\": \"x\"}", "mapFile: there is no file");

        const QString row = "version 1\n0\tsmall.map\t6\t4\t";
        add("small.scen", row + "1\t1\t0\t0\t2\n", "line 2: the start at row 1, column 1 is inside a wall");
        add("small.scen", row + "0\t0\t6\t0\t2\n", "line 2: the goal at row 0, column 6 is outside the map");
        add("small.scen", row + "0\t0\t5\t3\t2\n",
            "line 2: walls part the start at row 0, column 0 from the goal");
        add("small.scen", row + "0\t0\t5\n", "line 2: a row needs 9 fields");
        add("small.scen", row + "0\t0\t5\t0\t5\n0 small.map 6 4 1 0 5 0 4\n",
            "line 3: the goal at row 0, column 5 is also that of line 2");
        add("small.scen", "version 1\n0 small.map 4 6 0 0 1 0 1\n",
            "line 2: this row is for a map 4 wide and 6 high, but the map is 6 wide and 4 high");
        add("small.scen", "version 1\n0 gone.map 6 4 0 0 1 0 1\n", "line 2: the map 'gone.map' is not in");
    }

    void badFilesAreNamed()
    {
        QFETCH(QString, name);
        QFETCH(QString, content);
        QFETCH(QString, message);
        const Instances files;
        const QString instance = files.lifelong();
        const QString file = files.write(name, content.toUtf8());
        const ProgramResult result = files.run(name.endsWith(".scen") ? file : instance);
        VERIFY_CONTAINS(result.err, name + ": " + message);
        QCOMPARE(result.status, 2);
    }
};

SIMWRIGHT_SUITE(InstancesTest)
#include "InstancesTest.moc"
