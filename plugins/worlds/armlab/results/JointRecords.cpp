#include "JointRecords.h"

#include <armlab/kinematics/Kinematics.h>

namespace simwright::armlab {
namespace {

constexpr std::size_t mostJointsInTable = 1000;
constexpr std::size_t mostJointsAsChannels = 100;
const QStringList axisNames{"x", "y", "z"};

/// None, if there are more than `most`.
std::vector<LinkIndex> movingJoints(const Figure& figure, std::size_t most)
{
    std::vector<LinkIndex> joints;
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        if (figure.links[link].joint.type != JointType::Fixed)
            joints.push_back(link);
        if (joints.size() > most)
            return {};
    }
    return joints;
}

std::vector<double> numbersOf(const Figure& figure, const Posture& posture, LinkIndex link)
{
    const JointValue value = valueOf(figure, posture, link);
    if (figure.links[link].joint.type != JointType::Ball)
        return {value.amount};
    const Vec3 turn = rotationVector(value.turn);
    return {turn.x, turn.y, turn.z};
}

} // namespace

SolutionsTable::SolutionsTable(const Model& model, RunContext& context)
    : model_(model), context_(context), joints_(movingJoints(model.figure, mostJointsInTable))
{
    std::vector<TableColumn> columns{{"target"},  {"solver", true}, {"effector", true}, {"solved"},
                                     {"error_m"}, {"error_deg"},    {"iterations"}};
    for (const LinkIndex link : joints_) {
        const Joint& joint = model.figure.links[link].joint;
        for (const QString& axis : joint.type == JointType::Ball ? axisNames : QStringList{QString()})
            columns.push_back({joinPath(joint.name, axis)});
    }
    table_ = context.addTable("solutions", std::move(columns));
}

void SolutionsTable::add(const QString& solverId, qint64 number, const Solution& solution)
{
    const Verdict& verdict = solution.verdict;
    std::vector<Cell> cells{static_cast<double>(number),
                            solverId,
                            placeName(model_, solution.effector),
                            verdict.isSolved ? 1.0 : 0.0,
                            verdict.positionError,
                            degrees(verdict.rotationError),
                            static_cast<double>(solution.iterations)};
    for (const LinkIndex link : joints_) {
        for (const double value : numbersOf(model_.figure, solution.posture, link))
            cells.emplace_back(value);
    }
    context_.addRow(table_, cells);
}

PoseChannels::PoseChannels(const Figure& figure, const QString& solverId, RunContext& context)
    : figure_(figure),
      context_(context),
      tip_(context.addChannel({solverId + ".tip", "m", Meaning::Position, 3, axisNames}))
{
    for (const LinkIndex link : movingJoints(figure, mostJointsAsChannels)) {
        const Joint& joint = figure.links[link].joint;
        ChannelInfo info{solverId + ".joints." + joint.name, joint.type == JointType::Slide ? "m" : "rad"};
        if (joint.type == JointType::Ball) {
            info.width = 3;
            info.fields = axisNames;
        }
        joints_.emplace_back(link, context.addChannel(std::move(info)));
    }
}

void PoseChannels::publish(Time time, const Posture& posture, const Vec3& tip)
{
    context_.publish(tip_, time, std::array{tip.x, tip.y, tip.z});
    for (const auto& [link, channel] : joints_)
        context_.publish(channel, time, numbersOf(figure_, posture, link));
}

} // namespace simwright::armlab
