#pragma once

#include "app/workbench/model/Job.h"
#include "app/workbench/model/RunController.h"
#include "core/analysis/Comparison.h"
#include "core/record/Snapshot.h"
#include "core/run/Resources.h"

namespace simwright {

/// One entry of the scenario's "logs", as far as it has been read and compared.
struct OpenLog {
    QString id;
    LogSource source;
    /// Null while it loads, or if it failed.
    std::shared_ptr<const LoadedLog> log;
    std::optional<Problem> loadError;
    /// Added to its times to give run time: the scenario's, or the one that the last comparison used.
    Time offset{};
    ComparisonRequest request;
    /// Against the current run. Null with no run or no pairs.
    std::shared_ptr<const Comparison> comparison;
    /// The same pairs against the pinned run.
    std::shared_ptr<const Comparison> pinnedComparison;
    std::optional<Problem> comparisonError;
};

/// Reads the scenario's logs and keeps their comparisons up to date, all in the background.
class LogSet : public QObject {
    Q_OBJECT

public:
    LogSet(Document& document, RunController& run, Resources& resources);

    const std::vector<OpenLog>& all() const { return logs_; }
    /// Null if the scenario has no such log.
    const OpenLog* find(const QString& id) const;
    bool isLoading() const { return loading_.isRunning(); }
    /// Loading or comparing, or about to.
    bool isBusy() const;
    /// The log that is loading then counts as failed.
    void cancelLoading();

    std::vector<RealOverlay> overlays() const;
    std::vector<Problem> problems() const;

signals:
    /// Logs came, went or finished loading, or their pairs or offsets changed.
    void changed();
    void compared();
    void loadProgressed(const QString& file, double share);

private:
    void sync();
    void loadNext();
    void failLoading(const Problem& problem);
    void compareSoon();
    void compareNow();

    Document& document_;
    RunController& run_;
    Resources& resources_;
    QJsonValue entries_;
    std::vector<OpenLog> logs_;
    QString loadingId_;
    Job loading_;
    Job comparing_;
    QTimer compareTimer_;
};

} // namespace simwright
