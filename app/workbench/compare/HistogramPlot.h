#pragma once

#include "app/workbench/charts/Plot.h"
#include "core/analysis/Comparison.h"

namespace simwright {

/// How a pair's errors are spread, over a band that marks the tolerance.
class HistogramPlot : public Plot {
    Q_OBJECT

public:
    using Plot::Plot;

    void display(const PairResult& result);

protected:
    PlotContent content(int) const override { return content_; }

private:
    PlotContent content_;
};

/// The errors that count as right.
Extent toleranceBand(const PairResult& result);
/// "Error (m)"; for positions, "Distance (m)".
QString errorTitle(const PairResult& result);

} // namespace simwright
