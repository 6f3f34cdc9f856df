#include <simwright/Sensor.h>

#include <algorithm>

namespace simwright {
namespace {

/// How far from the sensor the other side of its joint may be.
constexpr double reach = 20;

Vec3 axisNamed(const QString& name)
{
    return {name == "x" ? 1.0 : 0.0, name == "y" ? 1.0 : 0.0, name == "z" ? 1.0 : 0.0};
}

/// The part of a rotation that is about an axis, the short way round.
double twist(const Quat& rotation, const Vec3& axis)
{
    return wrapAngle(2 * std::atan2(axis.dot({rotation.x, rotation.y, rotation.z}), rotation.w));
}

/// An incremental encoder: it counts from 0 how its mount turns or slides against another body.
class Encoder final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::choice("measures", {"angle", "travel"}, "A turn about the axis, or a slide along it."),
            prop::choice("axis", {"z", "x", "y"}, "The joint's axis, in the sensor's frame."),
            prop::text("relative_to", "", "The body on the joint's other side. Empty is the world."),
            prop::integer("counts_per_turn", 4096, "The resolution. 0 has no steps.")
                .within(0, 1e12)
                .shownIf("measures", {"angle"}),
            prop::number("backlash_deg", 0, "deg", "The play that is lost at each reversal.")
                .within(0, 360)
                .shownIf("measures", {"angle"}),
            prop::number("resolution_m", 0.0001, "m", "The length of a count. 0 has no steps.")
                .within(0, 1e3)
                .shownIf("measures", {"travel"}),
            prop::number("backlash_m", 0, "m", "The play that is lost at each reversal.")
                .within(0, 1e3)
                .shownIf("measures", {"travel"}),
        };
    }

    static QJsonObject hostDefaults() { return {{"rate_hz", 100}}; }

    explicit Encoder(const Settings& settings)
        : settings_(settings),
          turns_(settings.text("measures") == "angle"),
          axis_(axisNamed(settings.text("axis"))),
          halfPlay_((turns_ ? radians(settings.number("backlash_deg")) : settings.number("backlash_m")) / 2)
    {
        if (!turns_)
            step_ = settings.number("resolution_m");
        else if (const double counts = settings.number("counts_per_turn"); counts > 0)
            step_ = 2 * pi / counts;
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {turns_ ? ChannelInfo{"angle", "rad"} : ChannelInfo{"travel", "m"}};
    }

    void sample(Sample& sample) override
    {
        if (!last_)
            reference_ = findReference(sample);
        const Pose pose =
            reference_ ? sample.scene().motion(*reference_).pose.inverse() * sample.pose() : sample.pose();
        if (last_ && *last_ != pose)
            joint_ += moveBetween(*last_, pose);
        last_ = pose;
        shaft_ = std::clamp(shaft_, joint_ - halfPlay_, joint_ + halfPlay_);
        sample.truth(0)[0] = joint_;
        // The remainder cannot overflow, however fine the steps.
        sample.set(0, step_ > 0 ? shaft_ - std::remainder(shaft_, step_) : shaft_);
    }

private:
    double moveBetween(const Pose& from, const Pose& to) const
    {
        if (turns_)
            return twist(from.rotation.inverse() * to.rotation, axis_);
        return (to.position - from.position).dot((from.rotation * axis_ + to.rotation * axis_).normalized());
    }

    std::optional<BodyId> findReference(const Sample& sample) const
    {
        const QString wanted = settings_.text("relative_to");
        if (wanted.isEmpty())
            return std::nullopt;
        QStringList nearest;
        for (const Contact& contact : sample.scene().near(Geometry{}, sample.pose(), reach)) {
            const QString& name = sample.scene().body(contact.body).name;
            if (name == wanted)
                return contact.body;
            if (nearest.size() < 5 && !name.isEmpty() && !nearest.contains(name))
                nearest.append(name);
        }
        const QString hint = nearest.isEmpty() ? QString() : "; the nearest are " + nearest.join(", ");
        throw InputError(settings_.problem(
            "relative_to",
            QStringLiteral("no other body within %1 m is called '%2'").arg(reach).arg(wanted) + hint));
    }

    Settings settings_;
    bool turns_;
    Vec3 axis_;
    double halfPlay_;
    double step_ = 0;
    std::optional<BodyId> reference_;
    std::optional<Pose> last_;
    double joint_ = 0;
    /// The joint drags it along once the play is taken up.
    double shaft_ = 0;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::Encoder)
