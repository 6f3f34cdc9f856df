#pragma once

#include "core/analysis/SvgChart.h"

#include <simwright/Shape.h>

// How charts mark and colour a stretch of values.
namespace simwright::analysis {

/// Round values, at most `most` of them.
std::vector<double> ticksOf(const Extent& extent, double most);
QString tickLabel(double value);

/// From dark violet at 0 over teal to yellow at 1. Its lightness only rises, so it reads without colour
/// vision.
Color rampAt(double share);

} // namespace simwright::analysis
