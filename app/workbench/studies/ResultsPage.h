#pragma once

#include "core/study/report/StudyResults.h"

#include <QWidget>

namespace simwright {

/// A table or a plot of a study's results, in which the user picks runs.
class ResultsPage : public QWidget {
    Q_OBJECT

public:
    /// A page that is hidden takes them in when it is shown. They may be null.
    void setResults(const std::shared_ptr<const study::StudyResults>& results);
    /// Marks the run, or else its variant. Runs are indices into the results.
    void setPicked(std::optional<std::size_t> run);

signals:
    void picked(std::size_t run);
    /// By a double-click, or Enter.
    void activated(std::size_t run);

protected:
    virtual void showResults() = 0;
    virtual void showPicked() = 0;
    void showEvent(QShowEvent* event) override;

    std::shared_ptr<const study::StudyResults> results_;
    std::optional<std::size_t> picked_;

private:
    bool isBehind_ = false;
};

} // namespace simwright
