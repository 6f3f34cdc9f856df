#pragma once

#include "app/workbench/model/Workspace.h"
#include "core/analysis/Report.h"

namespace simwright {

/// What the run is held against, a log or the pinned run, and which of its pairs is on show.
class CompareModel : public QObject {
    Q_OBJECT

public:
    /// Stands for the pinned run among the references. It is not a valid id, so no log has it.
    static inline const QString pinnedRun = QStringLiteral("(pinned)");

    CompareModel(Workspace& workspace, QObject* parent);

    /// The logs' ids, then `pinnedRun` if a run is pinned.
    QStringList references() const;
    /// The chosen one while it exists, and otherwise the first. Empty if there is none.
    QString reference() const;
    void chooseReference(const QString& id);
    /// Null unless the reference is a log.
    const OpenLog* log() const { return workspace_.logs.find(reference()); }

    std::vector<ChannelPair> pairs() const;
    /// -1 if there are no pairs.
    int pairIndex() const { return std::min(pairIndex_, static_cast<int>(pairs().size()) - 1); }
    void choosePair(int index);

    /// Starts a comparison with the pinned run, if that is the reference and the last one is out of date.
    void catchUp();
    // All null until there is something to show.
    std::shared_ptr<const Comparison> comparison() const;
    const PairResult* result() const { return chosenIn(comparison()); }
    /// The pinned run against the same log.
    const PairResult* pinnedResult() const;
    /// Why there is no result, and what to do about it.
    QString advice() const;

    std::vector<ReportSection> reportSections() const;

signals:
    void changed();

private:
    const PairResult* chosenIn(const std::shared_ptr<const Comparison>& comparison) const;
    void noteNewLogs();
    void dropPinnedComparison();

    Workspace& workspace_;
    QString chosen_;
    int pairIndex_ = 0;
    QStringList knownLogs_;
    std::shared_ptr<const Comparison> againstPinned_;
    std::optional<Problem> pinnedError_;
    bool isBehind_ = true;
    /// Rests between comparisons while the run goes on.
    QTimer rest_;
    Job job_;
};

} // namespace simwright
