#pragma once

#include "app/workbench/model/RunController.h"

namespace simwright {

/// How much time an axis spans. A long run gets its room in doublings of `first`, so that its start is not
/// squeezed into a few pixels.
inline Time timeToShow(const RunController& run, Time first)
{
    Time shown = first;
    while (run.record() && shown < run.record()->end())
        shown *= 2;
    return std::min(run.duration(), shown);
}

} // namespace simwright
