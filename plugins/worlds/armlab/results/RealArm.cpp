#include "RealArm.h"

#include <armlab/kinematics/Kinematics.h>
#include <simwright/Units.h>

#include <algorithm>

namespace simwright::armlab {
namespace {

constexpr Color realColor{124, 58, 237};
constexpr std::size_t mostPathPoints = 300;
const QString layer = QStringLiteral("real arm");

} // namespace

Property realArmProperty()
{
    return prop::text("log", "",
                      "A log of a real arm to show in the views: columns named as the joints, or x, y and z "
                      "of its tip.")
        .as(Role::Log)
        .labelled("Real arm's log");
}

std::optional<RealArm> RealArm::open(const Settings& world, const Model& model, const Pose& frame,
                                     RunContext& context)
{
    const QString id = world.text("log");
    if (id.isEmpty())
        return std::nullopt;
    std::optional<AttachedLog> log = context.attachedLog(id);
    if (!log)
        throw InputError(world.problem("log", "there is no log '" + id + '\''));
    RealArm arm(model, std::move(*log), frame);
    if (arm.joints_.empty() && arm.tip_.empty()) {
        throw InputError(
            world.problem("log", "the log has neither x and y, nor a column named as one of the joints"));
    }
    return arm;
}

RealArm::RealArm(const Model& model, AttachedLog log, const Pose& frame)
    : model_(&model), log_(std::move(log)), frame_(frame)
{
    for (LinkIndex link = 1; link < model.figure.links.size(); ++link) {
        const Joint& joint = model.figure.links[link].joint;
        if (joint.type != JointType::Hinge && joint.type != JointType::Slide)
            continue;
        if (const std::optional<Column> column =
                find(joint.name, joint.type == JointType::Slide ? "m" : "rad"))
            joints_.emplace_back(link, *column);
    }
    for (const char* axis : {"x", "y", "z"}) {
        const std::optional<Column> column = find(axis, "m");
        if (!column)
            break;
        tip_.push_back(*column);
    }
    if (tip_.size() < 2) {
        tip_.clear();
        return;
    }
    const Series& clock = *tip_[0].series;
    for (std::size_t i = 0; i < clock.size(); i += 1 + clock.size() / mostPathPoints) {
        if (const Vec3 point = tipAt(clock.time(i)); isValue(point.length()))
            path_.push_back(point);
    }
}

/// A column without a unit is taken to be in `unit`.
std::optional<RealArm::Column> RealArm::find(const QString& name, const QString& unit) const
{
    const Series* series = log_.log->find(name);
    if (!series || series->size() == 0)
        return std::nullopt;
    const QString& own = series->info().unit;
    const std::optional<Conversion> convert = conversion(own.isEmpty() ? unit : own, unit);
    return convert ? std::optional(Column{series, convert->factor}) : std::nullopt;
}

double RealArm::valueAt(const Column& column, Time logTime) const
{
    return column.series->values(std::max<std::size_t>(1, column.series->countUpTo(logTime)) - 1)[0] *
           column.factor;
}

Vec3 RealArm::tipAt(Time logTime) const
{
    return frame_ * Vec3{valueAt(tip_[0], logTime), valueAt(tip_[1], logTime),
                         tip_.size() > 2 ? valueAt(tip_[2], logTime) : 0};
}

bool RealArm::movesBetween(Time from, Time to) const
{
    const Series& clock = *(tip_.empty() ? joints_[0].second : tip_[0]).series;
    return clock.countUpTo(from - log_.offset) != clock.countUpTo(to - log_.offset);
}

Shapes RealArm::draw(Time time, const Posture& simulated) const
{
    Shapes shapes;
    if (!joints_.empty()) {
        Posture posture = simulated;
        for (const auto& [link, column] : joints_) {
            if (const double value = valueAt(column, time - log_.offset); isValue(value))
                posture.joints[link].amount = value;
        }
        shapes = skeleton(*model_, linkPoses(model_->figure, posture), realColor, layer);
    }
    if (tip_.empty())
        return shapes;
    shapes.push_back({polyline(path_, 1.5), {}, realColor, {}, layer});
    if (const Vec3 tip = tipAt(time - log_.offset); isValue(tip.length()))
        shapes.push_back({Points{{tip}, 10}, {}, realColor, {}, layer});
    return shapes;
}

} // namespace simwright::armlab
