#include "strategies/solving/Descent.h"

#include "strategies/solving/DampedStep.h"

namespace simwright::armlab {
namespace {

/// A gap counts this much more than the target, so where both cannot be had the target gives way.
constexpr double gapWeight = 30;
/// Gaps are pushed this much wider than asked, since a penalty always leaves some shortfall.
constexpr double gapExcess = 1.1;
constexpr std::size_t mostGaps = 24;

/// The problem near one pose: six rows for the target, then one for each narrow gap.
struct Rows {
    Eigen::MatrixXd rates;
    Eigen::VectorXd error;
    double cost = 0;
    bool isDone = false;
};

void addGaps(Rows& rows, const Linkage& linkage, const JointValues& values, const Berth& berth)
{
    const double wanted = gapExcess * berth.metres + 1e-3 * linkage.unit();
    std::vector<Gap> gaps = (*berth.clearance)(values, wanted);
    std::ranges::stable_sort(gaps, {}, &Gap::distance);
    const std::vector<std::size_t>& carriedBy = linkage.chain().carriedBy;
    const Pose toRoot = berth.root.inverse();
    for (const Gap& gap : gaps) {
        // Only the joints between the two things change their distance.
        const std::size_t own = carriedBy.at(gap.link);
        const std::size_t other = gap.otherLink == noLink ? 0 : carriedBy.at(gap.otherLink);
        if (own == other || gap.distance >= wanted)
            continue;
        const double shortfall = gapWeight * (wanted - gap.distance) / linkage.unit();
        rows.cost += shortfall * shortfall;
        rows.isDone = rows.isDone && gap.distance >= berth.metres;

        const Eigen::Index row = rows.error.size();
        if (row == 6 + mostGaps)
            continue;
        const Vec3 away = toRoot.rotation * gap.away * (own > other ? gapWeight : -gapWeight);
        rows.error.conservativeResize(row + 1);
        rows.rates.conservativeResize(row + 1, Eigen::NoChange);
        rows.error[row] = shortfall;
        rows.rates.row(row) =
            linkage.ratesOf(toRoot * gap.point, away, std::min(own, other), std::max(own, other));
    }
}

void measure(Rows& rows, Linkage& linkage, const JointValues& values, const Berth& berth)
{
    const Miss miss = linkage.place(values);
    rows.rates = linkage.jacobian();
    rows.error = miss.error;
    rows.cost = miss.cost;
    rows.isDone = miss.isHit;
    if (berth.clearance)
        addGaps(rows, linkage, values, berth);
}

} // namespace

Descended descend(Linkage& linkage, const JointSpace& space, JointValues& values, qint64 mostIterations,
                  const Berth& berth)
{
    Rows here;
    Rows there;
    measure(here, linkage, values, berth);
    Eigen::MatrixXd unlocked;
    Eigen::VectorXd step;
    JointValues trial;
    // The damping over the cost. It starts high, as a long first step could land in another configuration.
    double caution = 2;
    qint64 iterations = 0;
    while (!here.isDone && iterations < mostIterations) {
        ++iterations;
        unlocked = here.rates;
        dampedStep(unlocked, here.error, caution * here.cost + 1e-14, space, values, step);
        if (!(step.squaredNorm() > 1e-26))
            break;
        trial = values;
        space.move(trial, step);
        measure(there, linkage, trial, berth);
        const double gain = here.cost - there.cost;
        const double promised =
            here.error.squaredNorm() - (here.error - unlocked.lazyProduct(step)).squaredNorm();
        if (gain > 0) {
            std::swap(here, there);
            std::swap(values, trial);
        }
        if (std::abs(gain) <= 1e-14 * here.cost)
            break;
        if (!(gain > 0.25 * promised))
            caution *= gain > 0 ? 2 : 4;
        else if (gain > 0.75 * promised)
            caution /= 2;
    }
    return {here.cost, here.isDone, iterations};
}

} // namespace simwright::armlab
