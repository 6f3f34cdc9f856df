#include "SimpleDriver.h"

namespace simwright::racing {
namespace {

/// Calls `visit(key, value, unit, low, high, help)` for each constant.
template <class Visit>
void forEachConstant(SimpleLaw& law, Visit visit)
{
    visit("max_speed_kmh", law.maxSpeed, "km/h", 1, 1000, "The target speed with a clear road ahead.");
    visit("max_speed_dist_m", law.maxSpeedDistance, "m", 1, 1000,
          "The road counts as clear when the centre ray is longer than this.");
    visit("side_ray_deg", law.sideRayDeg, "deg", 0.1, 90, "The angle of the two rays that judge a bend.");
    visit("pedal_gain", law.pedalGain, "", 0.001, 100,
          "How sharply the pedals answer each km/h off the target.");
    visit("off_track_throttle", law.offTrackThrottle, "", 0, 1,
          "The throttle off the road, where rays see nothing.");
    visit("steer_lock_rad", law.steerLock, "rad", 0.01, 3.2,
          "The error of heading that gives full steering.");
    visit("centring_gain", law.centringGain, "rad", 0, 10,
          "How far it aims back to the middle from the road's edge.");
    visit("steer_fade_speed_kmh", law.steerFadeSpeed, "km/h", 0, 1000,
          "Above this, steering is divided by the excess speed.");
    visit("steer_fade", law.steerFade, "", 0.001, 100, "It multiplies that excess.");
    visit("abs_min_speed_mps", law.absMinSpeed, "m/s", 0, 1000, "ABS works from this speed up.");
    visit("abs_slip_mps", law.absSlip, "m/s", 0, 1000,
          "ABS acts when the tyres are this much slower than the car.");
    visit("abs_range_mps", law.absRange, "m/s", 0.01, 1000, "This much more slip releases a full brake.");
    visit("front_radius_m", law.frontRadius, "m", 0.01, 2, "The front wheels' radius, for ABS.");
    visit("rear_radius_m", law.rearRadius, "m", 0.01, 2, "The rear wheels' radius, for ABS.");
    for (size_t i = 0; i < law.upshift.size(); ++i)
        visit(QStringLiteral("upshift_from_%1").arg(i + 1), law.upshift[i], "", 0, 20000,
              "It shifts up at this reading of the rpm sensor.");
    for (size_t i = 0; i < law.downshift.size(); ++i)
        visit(QStringLiteral("downshift_from_%1").arg(i + 2), law.downshift[i], "", 0, 20000,
              "It shifts down at this reading of the rpm sensor.");
    visit("stuck_angle_deg", law.stuckAngleDeg, "deg", 0, 180,
          "At a greater angle to the road the car may be stuck.");
    visit("stuck_ticks", law.stuckTicks, "", 0, 1e6,
          "After more ticks than this at such an angle, it turns round.");
    visit("clutch_start", law.clutchStart, "", 0, 1,
          "The clutch on the grid. It is used only in the stage 'race'.");
    visit("clutch_start_time_s", law.clutchStartTime, "s", 0, 100, "It is on the grid before this lap time.");
    visit("clutch_start_dist_m", law.clutchStartDistance, "m", 0, 1000,
          "It is on the grid only within this distance raced.");
    visit("clutch_hold", law.clutchHold, "", 0, 1, "The clutch while it pulls away below second gear.");
    visit("clutch_hold_time_s", law.clutchHoldTime, "s", 0, 100, "It holds the clutch until this lap time.");
    visit("clutch_release_low", law.clutchReleaseLow, "", 0.001, 1,
          "Then it lets this much go each tick, below second gear.");
    visit("clutch_release", law.clutchRelease, "", 0.001, 1,
          "From second gear it lets this much go each tick.");
}

class SimpleDriverPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        SimpleLaw defaults;
        Schema schema;
        forEachConstant(defaults, [&](const QString& key, double value, const char* unit, double low,
                                      double high, const char* help) {
            schema.push_back(prop::number(key, value, unit, help).within(low, high));
        });
        return schema;
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        SimpleLaw law;
        forEachConstant(law,
                        [&](const QString& key, double& value, auto...) { value = settings.number(key); });
        return std::make_unique<SimpleDriver>(law);
    }
};

} // namespace
} // namespace simwright::racing

SIMWRIGHT_PLUGIN(simwright::racing::SimpleDriverPlugin)
