#pragma once

#include "core/analysis/Comparison.h"

namespace simwright::analysis {

// The charts of one pair, each as an SVG element.
QString overlayChart(const PairResult& result);
QString residualChart(const PairResult& result);
QString histogramChart(const PairResult& result);

} // namespace simwright::analysis
