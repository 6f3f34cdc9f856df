#pragma once

#include "core/study/report/Figure.h"
#include "core/study/report/PlotData.h"

// Lays plots out.
namespace simwright::study {

Figure figureOf(const HeatMap& map, const FigureStyle& style);
Figure figureOf(const BoxPlot& plot, const FigureStyle& style);
Figure figureOf(const ParetoPlot& plot, const StudyResults& results, const FigureStyle& style);

} // namespace simwright::study
