#include "Acoustics.h"

#include <algorithm>

namespace simwright::ultrasonic {
namespace {

constexpr double coldestC = -80;
constexpr double hottestC = 150;

/// The transducer is small, so a cylinder opens from it at 45 degrees. At its full width from the start,
/// it would lie partly inside the wall that the ranger is fixed to, unless it faced straight out.
std::optional<Hit> nearestTarget(const SceneQuery& scene, const Beam& beam)
{
    const double mouth = beam.radius;
    std::optional<Hit> hit = scene.nearestIn(beam);
    if (!hit || hit->distance >= mouth)
        return hit;
    hit = scene.nearestIn({beam.pose, mouth * std::numbers::sqrt2, radians(45)});
    if (!hit)
        hit = scene.nearestIn({beam.pose * Pose{{mouth, 0, 0}}, beam.maxRange - mouth, 0, beam.radius});
    if (hit)
        hit->distance = (hit->point - beam.pose.position).dot(beam.pose.forward());
    return hit;
}

/// A time-of-flight ranger. Its defaults are those of the MaxBotix MB7060.
class Ultrasonic final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("min_range_m", 0.2, "m", "A nearer target reads as this.").atLeast(0),
            prop::number("max_range_m", 7.65, "m", "A farther target gives no return.").within(0.001, 1000),
            prop::choice("beam", {"cylinder", "cone"}, "The reading is the nearest point inside this shape."),
            prop::number("beam_width_m", 0.6, "m", "The cylinder's diameter.")
                .within(0.001, 100)
                .shownIf("beam", {"cylinder"}),
            prop::number("beam_angle_deg", 30, "deg", "The cone's full opening angle.")
                .within(0.1, 170)
                .shownIf("beam", {"cone"}),
            prop::choice("temperature", {"compensated", "given", "world"},
                         "Cold air reads long and warm air short, unless compensated. The air's temperature "
                         "is given here, or comes from the world."),
            prop::number("air_temperature_c", 20, "°C", "Also used in a world that gives no temperature.")
                .within(coldestC, hottestC)
                .labelled("Air temperature")
                .shownIf("temperature", {"given", "world"}),
            prop::flag("slant_echoes", false, "A surface seen at a slant mirrors the pulse away."),
            prop::number("slant_best_share", 0.92, "", "The share of right readings head-on.")
                .within(0, 1)
                .shownIf("slant_echoes", {true}),
            prop::number("slant_limit_deg", 31.6, "deg", "The angle off head-on at which that share halves.")
                .within(0, 90)
                .shownIf("slant_echoes", {true}),
            prop::number("slant_lost_share", 0.1, "",
                         "The share of the failures that give no return. The others read too long.")
                .within(0, 1)
                .shownIf("slant_echoes", {true}),
            prop::flag("cross_talk", false,
                       "It hears ultrasonic neighbours that fire neither together with it nor in turn.")
                .labelled("Cross-talk"),
            prop::number("cross_talk_radius_m", 5, "m", "How far away a neighbour can be heard.")
                .atLeast(0)
                .labelled("Cross-talk radius")
                .shownIf("cross_talk", {true}),
        };
    }

    static QJsonObject hostDefaults()
    {
        return {{"rate_hz", 10}, {"errors", QJsonObject{{"quantum", 0.01}}}};
    }

    explicit Ultrasonic(const Settings& settings)
        : minRange_(settings.number("min_range_m")),
          beam_{.maxRange = settings.number("max_range_m")},
          asksWorld_(settings.text("temperature") == "world")
    {
        if (minRange_ >= beam_.maxRange)
            throw InputError(settings.problem("min_range_m", "it must be less than max_range_m"));
        if (settings.text("beam") == "cone")
            beam_.halfAngle = radians(settings.number("beam_angle_deg")) / 2;
        else
            beam_.radius = settings.number("beam_width_m") / 2;
        if (settings.text("temperature") != "compensated")
            soundSpeed_ = soundSpeed(settings.number("air_temperature_c"));
        if (settings.flag("slant_echoes")) {
            slant_ =
                SlantModel{settings.number("slant_best_share"), radians(settings.number("slant_limit_deg")),
                           settings.number("slant_lost_share")};
        }
        if (settings.flag("cross_talk"))
            crossTalk_ = CrossTalkModel{settings.number("cross_talk_radius_m"), minRange_};
    }

    std::vector<ChannelInfo> channels() const override { return {{"range", "m", Meaning::Range}}; }

    void sample(Sample& sample) override
    {
        const double speed = soundSpeedAt(sample);
        const double stretch = assumedSoundSpeed / speed;
        // The ranger listens for a fixed time, in which sound goes farther through warm air.
        Beam beam = beam_;
        beam.pose = sample.pose();
        beam.maxRange /= std::min(1.0, stretch);

        const std::optional<Hit> target = nearestTarget(sample.scene(), beam);
        double distance = target ? target->distance : noReturn;
        sample.truth(0)[0] = distance;
        seenRange_ = std::min(distance, beam.maxRange);
        if (target && slant_)
            distance = slant_->echoDistance(sample, *target, beam);
        if (crossTalk_)
            distance = std::min(distance, crossTalk_->phantomDistance(sample, target, beam, speed));
        if (const double range = distance * stretch; range <= beam_.maxRange)
            sample.set(0, std::max(range, minRange_));
    }

    Shapes fieldOfView() const override { return {beamShape(beam_)}; }

    std::optional<Beam> steadyWithin() const override
    {
        if (slant_ || crossTalk_ || asksWorld_)
            return std::nullopt;
        // What lies behind the target is unseen. The cone at the mouth is a hair wider than the cylinder.
        constexpr double margin = 1e-3;
        return Beam{{},
                    std::max(seenRange_, beam_.radius * std::numbers::sqrt2) + margin,
                    beam_.halfAngle,
                    beam_.radius * 1.01};
    }

private:
    double soundSpeedAt(const Sample& sample) const
    {
        const auto temperature =
            asksWorld_ ? sample.quantity(QStringLiteral("air_temperature_c")) : std::nullopt;
        return temperature ? soundSpeed(std::clamp(*temperature, coldestC, hottestC)) : soundSpeed_;
    }

    double minRange_;
    /// In the sensor's frame.
    Beam beam_;
    bool asksWorld_;
    /// How far the last sample looked.
    double seenRange_ = noReturn;
    double soundSpeed_ = assumedSoundSpeed;
    std::optional<SlantModel> slant_;
    std::optional<CrossTalkModel> crossTalk_;
};

} // namespace
} // namespace simwright::ultrasonic

SIMWRIGHT_SENSOR(simwright::ultrasonic::Ultrasonic)
