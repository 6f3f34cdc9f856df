#include "KdlSolver.h"

#ifdef SIMWRIGHT_HAS_KDL
#include <kdl/chainiksolverpos_lma.hpp>

#include <ctime>

namespace simwright::armlab {
namespace {

constexpr std::clock_t budget = CLOCKS_PER_SEC / 200;

KDL::Vector toKdl(const Vec3& v)
{
    return {v.x, v.y, v.z};
}

KDL::Frame toKdl(const Pose& pose)
{
    const Quat& q = pose.rotation;
    return {KDL::Rotation::Quaternion(q.x, q.y, q.z, q.w), toKdl(pose.position)};
}

class KdlSolver final : public Solver {
public:
    explicit KdlSolver(double tolerance) : tolerance_(tolerance) {}

    QString prepare(const Chain& chain, Aim /*aim*/) override
    {
        variables_ = chain.variables;
        arm_ = {};
        for (std::size_t i = 0; i < chain.joints.size(); ++i) {
            const ChainJoint& joint = chain.joints[i];
            if (joint.type == JointType::Ball || joint.variable != i)
                return "it takes no ball or mimic joints";
            const KDL::Joint kdlJoint(toKdl(joint.origin.position), toKdl(joint.origin.rotation * joint.axis),
                                      joint.type == JointType::Hinge ? KDL::Joint::RotAxis
                                                                     : KDL::Joint::TransAxis);
            arm_.addSegment(KDL::Segment(
                kdlJoint, toKdl(i + 1 < chain.joints.size() ? joint.origin : joint.origin * chain.tip)));
        }
        solver_.emplace(arm_, Eigen::Matrix<double, 6, 1>::Ones(), tolerance_);
        seed_.resize(arm_.getNrOfJoints());
        result_.resize(arm_.getNrOfJoints());
        return {};
    }

    Answer solve(const Request& request) override
    {
        Answer answer{{request.start.begin(), request.start.end()}};
        const KDL::Frame goal = toKdl(request.root.inverse() * request.target);
        for (unsigned i = 0; i < seed_.rows(); ++i)
            seed_(i) = request.start[i].amount;
        // The clock is read only after a failure, so that it costs a success nothing.
        for (std::optional<std::clock_t> end;;) {
            const bool hasConverged = solver_->CartToJnt(seed_, goal, result_) >= 0;
            answer.iterations += solver_->lastNrOfIter;
            if (wrapInto(answer.values) && hasConverged)
                return answer;
            if (!end)
                end = std::clock() + budget;
            else if (std::clock() > *end)
                return answer;
            for (unsigned i = 0; i < seed_.rows(); ++i) {
                const Variable& variable = variables_[i];
                seed_(i) = std::isfinite(variable.upper - variable.lower)
                               ? random_.uniform(variable.lower, variable.upper)
                               : random_.uniform(-pi, pi);
            }
        }
    }

private:
    /// False if the result stays outside the limits.
    bool wrapInto(JointValues& values) const
    {
        bool isLegal = true;
        for (unsigned i = 0; i < result_.rows(); ++i) {
            const Variable& variable = variables_[i];
            const double middle = (variable.lower + variable.upper) / 2;
            const bool wraps = variable.type == JointType::Hinge && std::isfinite(middle);
            values[i].amount = wraps ? middle + wrapAngle(result_(i) - middle) : result_(i);
            isLegal = isLegal && values[i].amount >= variable.lower && values[i].amount <= variable.upper;
        }
        return isLegal;
    }

    double tolerance_;
    Random random_{1, "restarts"};
    std::vector<Variable> variables_;
    KDL::Chain arm_;
    std::optional<KDL::ChainIkSolverPos_LMA> solver_;
    KDL::JntArray seed_;
    KDL::JntArray result_;
};

} // namespace

std::unique_ptr<Solver> makeKdlSolver(double tolerance)
{
    return std::make_unique<KdlSolver>(tolerance);
}

} // namespace simwright::armlab
#else
std::unique_ptr<simwright::armlab::Solver> simwright::armlab::makeKdlSolver(double /*tolerance*/)
{
    return nullptr;
}
#endif
