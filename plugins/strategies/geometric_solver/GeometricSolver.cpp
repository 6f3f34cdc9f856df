#include "Drawing.h"

#include "armlab/kinematics/Kinematics.h"
#include "strategies/solving/Descent.h"
#include "strategies/solving/SolverPlugin.h"
#include "strategies/solving/Swing.h"

namespace simwright::armlab {
namespace {

constexpr qint64 mostSmoothingSteps = 30;
constexpr std::size_t mostDrawnJoints = 64;

struct Method {
    /// With several, the one that turns the joints least wins.
    std::vector<Rule> rules;
    /// Damped least squares comes close first, which shares the motion among all joints.
    bool isSmooth = false;
};

Method methodNamed(const QString& name)
{
    if (name == "best3")
        return {{Rule::Min, Rule::Rigid, Rule::Lazy}};
    if (name == "min" || name == "lazy")
        return {{name == "min" ? Rule::Min : Rule::Lazy}};
    return {{Rule::Rigid}, name == "smooth"};
}

bool isLimited(const Variable& variable)
{
    if (variable.type == JointType::Ball)
        return variable.upper < pi;
    return std::isfinite(variable.lower) || std::isfinite(variable.upper);
}

class GeometricSolver final : public Solver {
public:
    static Schema properties()
    {
        return {prop::choice(
                    "rule", {"min", "rigid", "lazy", "best3", "smooth"},
                    "When a joint turns. min: if the target is outside the next joint's circle. rigid: to "
                    "put it on that circle. lazy: only if it must. best3: whichever of those turns least. "
                    "smooth: damped least squares first, then rigid."),
                prop::flag("smooth_dragging", true, "Use the smooth rule while the target is dragged.")};
    }

    GeometricSolver(const Settings& settings, RunContext& /*context*/)
        : method_(methodNamed(settings.text("rule"))),
          dragging_(settings.flag("smooth_dragging") ? methodNamed("smooth") : method_)
    {
    }

    QString prepare(const Chain& chain, Aim aim) override
    {
        if (QString reason = whyNotSwinging(chain, aim); !reason.isEmpty())
            return reason;
        if (std::ranges::any_of(std::span(chain.variables).first(swingingJoints(chain)), isLimited))
            return QStringLiteral("it needs joints that turn freely, and this chain has limits");
        construction_.emplace(chain);
        linkage_.reset();
        return {};
    }

    Answer solve(const Request& request) override
    {
        const Method& method = request.isDragged ? dragging_ : method_;
        Answer smoothed;
        if (method.isSmooth)
            smoothed = approach(request);
        const std::span<const JointValue> start = method.isSmooth ? smoothed.values : request.start;
        const Vec3 goal = request.root.inverse() * request.target.position;

        Answer answer{{}, smoothed.iterations + std::ssize(method.rules)};
        Rule chosen = method.rules.front();
        double least = unlimited;
        for (const Rule rule : method.rules) {
            JointValues values = construction_->build(start, goal, rule);
            const double rotation =
                method.rules.size() > 1 ? totalRotation(construction_->chain(), start, values) : 0;
            if (!(rotation >= least)) {
                least = rotation;
                chosen = rule;
                answer.values = std::move(values);
            }
        }
        if (request.steps) {
            std::vector<Stage> stages(mostDrawnJoints);
            construction_->build(start, goal, chosen, &stages);
            drawStages(*construction_, request, start, answer.values, stages);
        }
        return answer;
    }

private:
    Answer approach(Request request)
    {
        if (!linkage_)
            space_.emplace(linkage_.emplace(construction_->chain()));
        request.tolerance = 1e-4 * linkage_->reach();
        linkage_->aimAt(request);
        Answer answer{space_->legal(request.start)};
        answer.iterations = descend(*linkage_, *space_, answer.values, mostSmoothingSteps).iterations;
        return answer;
    }

    Method method_;
    Method dragging_;
    std::optional<Construction> construction_;
    /// Made at the first smooth solve: for a long chain it is the larger part of the memory.
    std::optional<Linkage> linkage_;
    std::optional<JointSpace> space_;
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::SolverPlugin<simwright::armlab::GeometricSolver>)
