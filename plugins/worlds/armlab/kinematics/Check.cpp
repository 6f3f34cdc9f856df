#include "armlab/kinematics/Check.h"

#include "armlab/kinematics/Kinematics.h"

#include <stdexcept>
#include <string>

namespace simwright::armlab {
namespace {

/// What rounding may add to a value that was put exactly on its limit.
constexpr double limitSlack = 1e-12;
/// Residuals closer than this count as equal.
constexpr double sameResidual = 1e-9;

bool isWithinLimits(const Variable& variable, const JointValue& value)
{
    if (variable.type == JointType::Ball)
        return variable.upper >= pi || rotationVector(value.turn).length() <= variable.upper + limitSlack;
    return value.amount >= variable.lower - limitSlack && value.amount <= variable.upper + limitSlack;
}

void requireLegal(const Chain& chain, const JointValues& values)
{
    if (values.size() != chain.variables.size()) {
        throw std::runtime_error("it gave " + std::to_string(values.size()) + " values for " +
                                 std::to_string(chain.variables.size()) + " variables");
    }
    for (const auto& [amount, turn] : values) {
        const double squaredNorm = turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
        if (!std::isfinite(amount + squaredNorm))
            throw std::runtime_error("it gave a joint value that is not a finite number");
        // Any other quaternion would stretch the links that follow.
        if (std::abs(squaredNorm - 1) > 1e-9)
            throw std::runtime_error("it gave a turn that is not a unit quaternion");
    }
}

} // namespace

Verdict check(const Chain& chain, const Request& request, const Answer& answer)
{
    requireLegal(chain, answer.values);
    Verdict verdict;
    verdict.reached = request.root * chain.tipPose(answer.values);
    verdict.positionError = (request.target.position - verdict.reached.position).length();
    if (request.aim == Aim::FullPose) {
        verdict.rotationError =
            rotationVector(request.target.rotation * verdict.reached.rotation.inverse()).length();
    }
    for (std::size_t i = 0; i < chain.variables.size() && verdict.isWithinLimits; ++i)
        verdict.isWithinLimits = isWithinLimits(chain.variables[i], answer.values[i]);
    verdict.isSolved = verdict.isWithinLimits && verdict.positionError <= request.tolerance &&
                       verdict.rotationError <= request.tolerance;
    verdict.rotation = totalRotation(chain, request.start, answer.values);
    return verdict;
}

bool isBetter(const Verdict& a, const Verdict& b)
{
    if (a.isSolved != b.isSolved)
        return a.isSolved;
    if (a.isWithinLimits != b.isWithinLimits)
        return a.isWithinLimits;
    const double lead =
        std::hypot(b.positionError, b.rotationError) - std::hypot(a.positionError, a.rotationError);
    if (!a.isSolved && std::abs(lead) > sameResidual)
        return lead > 0;
    return a.rotation < b.rotation;
}

} // namespace simwright::armlab
