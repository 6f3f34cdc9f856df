#include "strategies/solving/IterativeSolver.h"

namespace simwright::armlab {
namespace {

/// It has stalled after this many steps in a row that gain less than `leastGain` of the squared error.
constexpr int patience = 25;
constexpr double leastGain = 1e-10;
constexpr int mostShakes = 2;
constexpr double shakeRadians = 0.05;

} // namespace

Schema IterativeSolver::properties(qint64 mostIterations)
{
    return {
        prop::integer("max_iterations", mostIterations, "The most iterations for one target.").within(1, 1e9),
        prop::flag("escape_stalls", true,
                   "Bend the chain a little when it makes no progress, as when it lies in line with the "
                   "target.")};
}

IterativeSolver::IterativeSolver(const Settings& settings, RunContext& context)
    : mostIterations_(settings.integer("max_iterations")),
      escapesStalls_(settings.flag("escape_stalls")),
      random_(context.random(settings.path()))
{
}

QString IterativeSolver::prepare(const Chain& chain, Aim aim)
{
    space_.emplace(linkage_.emplace(chain));
    return adopt(aim);
}

Answer IterativeSolver::solve(const Request& request)
{
    linkage_->aimAt(request);
    JointValues values = space_->legal(request.start);
    Miss miss = linkage_->place(values);
    Answer best{values, 0};
    double bestCost = miss.cost;
    double mark = miss.cost;
    int idle = 0;
    int shakes = escapesStalls_ ? mostShakes : 0;
    begin();
    while (!miss.isHit && best.iterations < mostIterations_ && !values.empty()) {
        if (idle < patience) {
            best.iterations += improve(values, miss);
        } else if (shakes-- > 0) {
            space_->nudge(values, shakeRadians, random_);
            mark = unlimited;
            begin();
        } else {
            break;
        }
        miss = linkage_->place(values);
        if (miss.isHit || miss.cost < bestCost * (1 - leastGain)) {
            bestCost = miss.cost;
            best.values = values;
        }
        idle = miss.cost < mark * (1 - leastGain) ? 0 : idle + 1;
        mark = std::min(mark, miss.cost);
    }
    if (!request.isTracking)
        space_->unwind(best.values, request.start);
    return best;
}

} // namespace simwright::armlab
