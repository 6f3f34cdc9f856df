#include "tests/support/paths/PathProblem.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <stdexcept>

namespace simwright::testing {
namespace {

void need(bool isSo, const QString& file)
{
    if (!isSo)
        throw std::runtime_error("the path checker cannot read " + file.toStdString());
}

QStringList linesOf(const QString& file)
{
    QFile input(file);
    need(input.open(QIODevice::ReadOnly | QIODevice::Text), file);
    QStringList lines = QString::fromUtf8(input.readAll()).split('\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString& line) { return line.startsWith('#'); });
    need(!lines.isEmpty(), file);
    return lines;
}

void readMap(const QString& file, const QString& wallLetters, PathProblem& problem)
{
    const QStringList lines = linesOf(file);
    const QStringList rows = lines.mid(lines.contains("map") ? lines.indexOf("map") + 1 : 1);
    need(!rows.isEmpty(), file);
    problem.rows = static_cast<int>(rows.size());
    problem.columns = static_cast<int>(rows.front().size());
    for (const QString& row : rows) {
        need(row.size() == problem.columns, file);
        for (const QChar letter : row)
            problem.isWall.push_back(wallLetters.contains(letter));
    }
}

std::vector<std::vector<int>> readEntries(const QString& file)
{
    const QStringList lines = linesOf(file);
    std::vector<std::vector<int>> entries;
    for (const QString& line : lines.mid(1, lines.front().toInt())) {
        entries.emplace_back();
        for (const QString& cell : line.split(','))
            entries.back().push_back(cell.toInt());
    }
    need(!entries.empty(), file);
    return entries;
}

int distance(const PathProblem& problem, int from, int to)
{
    std::vector<int> moves(problem.isWall.size(), -1);
    std::vector<int> queue{from};
    moves[from] = 0;
    for (std::size_t head = 0; head < queue.size() && moves[to] < 0; ++head) {
        const int cell = queue[head];
        const int column = cell % problem.columns;
        for (const int next : {cell - problem.columns, cell + problem.columns, column > 0 ? cell - 1 : -1,
                               column + 1 < problem.columns ? cell + 1 : -1}) {
            if (next >= 0 && next < std::ssize(moves) && !problem.isWall[next] && moves[next] < 0) {
                moves[next] = moves[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    return moves[to];
}

} // namespace

PathProblem readLifelongProblem(const QString& jsonFile)
{
    const QJsonObject json = QJsonDocument::fromJson(linesOf(jsonFile).join(' ').toUtf8()).object();
    const auto named = [&](const char* key) {
        return QFileInfo(jsonFile).dir().filePath(json[key].toString());
    };
    PathProblem problem;
    readMap(named("mapFile"), "@T", problem);
    const auto starts = readEntries(named("agentFile"));
    for (int robot = 0; robot < json["teamSize"].toInt(); ++robot)
        problem.starts.push_back(starts.at(robot).front());
    problem.tasks = readEntries(named("taskFile"));
    problem.reveal = json["numTasksReveal"].toDouble(1);

    const QString rule = json["taskAssignmentStrategy"].toString();
    if (rule.isEmpty())
        problem.rule = TaskRule::Pool;
    else if (rule == "greedy")
        problem.rule = TaskRule::Greedy;
    else
        problem.rule = rule == "roundrobin" ? TaskRule::RoundRobin : TaskRule::RoundRobinFixed;
    return problem;
}

PathProblem readOneShotProblem(const QString& scenFile, int robots)
{
    const QStringList rows = linesOf(scenFile).mid(1, robots);
    need(robots > 0 && rows.size() == robots, scenFile);
    PathProblem problem;
    const QString map = rows.front().section('\t', 1, 1).section('/', -1);
    readMap(QFileInfo(scenFile).dir().filePath(map), "@OTW", problem);
    for (const QString& row : rows) {
        const QStringList fields = row.split('\t');
        need(fields.size() == 9, scenFile);
        problem.starts.push_back(fields[5].toInt() * problem.columns + fields[4].toInt());
        problem.goals.push_back(fields[7].toInt() * problem.columns + fields[6].toInt());
    }
    return problem;
}

qint64 lowerBoundOf(const PathProblem& problem)
{
    qint64 sum = 0;
    for (std::size_t robot = 0; robot < problem.goals.size(); ++robot)
        sum += distance(problem, problem.starts[robot], problem.goals[robot]);
    return sum;
}

} // namespace simwright::testing
