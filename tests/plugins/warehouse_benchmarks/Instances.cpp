#include "Instances.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <limits>

namespace simwright::testing {

Instances::Instances()
{
    write("small.map", "type octile\nheight 4\nwidth 6\nmap\n......\n.@T...\n.....@\n....@.\n");
    write("small.agents", "# starts\n4\n0\n12\n5\n19\n");
    write("small.tasks", "# tasks\n7\n3,14\n15,15\n18,4\n10,0\n21,6\n2,16\n13,9\n");
    write("goals.tasks", "7\n3\n14\n18\n10\n10\n2\n16\n");
}

QString Instances::lifelong(const QJsonObject& changes) const
{
    QJsonObject json{{"mapFile", "small.map"}, {"agentFile", "small.agents"}, {"taskFile", "small.tasks"},
                     {"teamSize", 3},          {"numTasksReveal", 1.5},       {"version", "2024 LoRR"}};
    for (const QString& key : changes.keys())
        json.insert(key, changes[key].isNull() ? QJsonValue(QJsonValue::Undefined) : changes[key]);
    return write("small.json", QJsonDocument(json).toJson());
}

QString Instances::scen(const QStringList& rows) const
{
    QString text = "version 1\n";
    for (QString row : rows)
        text += "0\t/elsewhere/small.map\t6\t4\t" + row.replace(' ', '\t') + "\t0\n";
    return write("small.scen", text.toUtf8());
}

ProgramResult Instances::run(const QString& file, const QStringList& arguments) const
{
    return runCli(QStringList{"run", file, "--json", "--out", path("out")} + arguments,
                  {"SIMWRIGHT_PLUGIN_PATH=" + buildPath("testplugins/replay")});
}

QStringList Instances::replaying(const QString& id, const QString& resultFile)
{
    return {"--set", QString("strategies.%1.type=replay_%1").arg(id), "--set",
            QString("strategies.%1.file=%2").arg(id, resultFile)};
}

QStringList Instances::scripted(const QStringList& paths) const
{
    const QJsonObject result{{"actualPaths", QJsonArray::fromStringList(paths)}};
    return replaying("planner", write("result.json", QJsonDocument(result).toJson()));
}

double metricOf(const ProgramResult& result, const QString& name)
{
    return result.json().value("metrics")[name].toDouble(std::numeric_limits<double>::quiet_NaN());
}

} // namespace simwright::testing
