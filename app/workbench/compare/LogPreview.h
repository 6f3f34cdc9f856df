#pragma once

#include "core/logs/ChannelStatistics.h"
#include "core/logs/LogLoader.h"

#include <QSplitter>

class QListWidget;
class QPlainTextEdit;
class QTabWidget;
class QTableWidget;

namespace simwright {

struct SurveyedLog {
    std::shared_ptr<const LoadedLog> log;
    /// Of its first channels, in order.
    std::vector<ChannelStatistics> statistics;

    /// Reads every sample, so call it off the window's thread.
    static SurveyedLog of(std::shared_ptr<const LoadedLog> log);
};

/// The start of a file as it is written, above what a reader made of it.
class LogPreview : public QSplitter {
    Q_OBJECT

public:
    explicit LogPreview(const QString& file, QWidget* parent = nullptr);

    /// One without a log empties the tables.
    void display(const SurveyedLog& surveyed);

private:
    void showChannels(const SurveyedLog& surveyed);
    void showFirstRows(const SignalStore& store);
    void markSkipped(const std::vector<qint64>& lines);

    QPlainTextEdit* raw_;
    QTabWidget* tabs_;
    QTableWidget* channels_;
    QTableWidget* rows_;
    QListWidget* warnings_;
};

/// "line 3: cause", for where the file is plain to see.
QString withoutFile(Problem problem);

} // namespace simwright
