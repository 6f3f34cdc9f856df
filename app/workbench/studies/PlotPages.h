#pragma once

#include "app/workbench/studies/ResultsPage.h"

// The plots of a study's results, each under the lists that choose what it shows.
namespace simwright {

ResultsPage* newHeatMapPage();
ResultsPage* newBoxPlotPage();
ResultsPage* newParetoPage();

} // namespace simwright
