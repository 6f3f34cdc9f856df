#include "app/workbench/studies/ResultsPage.h"

namespace simwright {

void ResultsPage::setResults(const std::shared_ptr<const study::StudyResults>& results)
{
    results_ = results;
    picked_.reset();
    isBehind_ = !isVisible();
    if (isVisible())
        showResults();
}

void ResultsPage::setPicked(std::optional<std::size_t> run)
{
    picked_ = run;
    if (isVisible())
        showPicked();
}

void ResultsPage::showEvent(QShowEvent*)
{
    if (std::exchange(isBehind_, false))
        showResults();
    showPicked();
}

} // namespace simwright
