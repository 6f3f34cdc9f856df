#pragma once

#include <simwright/Problem.h>

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonObject>

#include <vector>

namespace simwright::cli {

void printLine(const QString& text);
void printJson(const QJsonObject& json);
/// Left-aligned columns.
void printTable(const std::vector<QStringList>& rows);
/// To standard error, which leaves standard output to the result.
void printNote(const QString& text);
/// To standard error, each only once however often it is given.
void printProblems(const std::vector<Problem>& problems);

QJsonArray problemTexts(const std::vector<Problem>& problems);
/// Null for a figure with no data behind it.
QJsonValue jsonNumber(double value);
QString shortNumber(double value);
/// "1 run", "2 runs".
QString counted(qint64 count, const QString& noun);

/// A percentage on standard error, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(QString label);
    ~ProgressLine();
    void show(double share, const QString& detail = {});
    /// Makes room for a line of other text.
    void clear();

private:
    QString label_;
    QElapsedTimer sinceShown_;
    bool shown_ = false;
};

} // namespace simwright::cli
