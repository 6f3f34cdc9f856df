#include "Controls.h"
#include "Traffic.h"

namespace simwright::racing {
namespace {

/// How long the car takes to answer the wheel and the pedals, in seconds.
constexpr double steeringLag = 0.08;
constexpr double pedalLag = 0.05;
constexpr double usualTick = 0.02;
/// Beside another car the line is not to be had, and bends are tighter than the centre line's.
constexpr double laneCaution = 0.8;
/// In m/s.
constexpr double laneChangeSpeed = 3;

struct Options {
    double margin = 0;
    double hugRadius = 0;
    double topSpeed = 0;
    GripUse use;
};

/// All that is worked out before a race.
struct Plan {
    Line line;
    Line centre;
    std::vector<double> lineLimits;
    std::vector<double> laneLimits;
};

Plan planFor(const Track& track, const CarFigures& car, const Options& options)
{
    Plan plan{cheapestLine(track, options.margin, {1, 1 / std::pow(options.hugRadius, 2)}),
              centreLine(track)};
    plan.lineLimits = speedProfile(track, plan.line, car, options.use).limits;
    plan.laneLimits = speedProfile(track, plan.centre, car,
                                   {options.use.cornering * laneCaution, options.use.braking * laneCaution})
                          .limits;
    return plan;
}

/// Drives the line as fast as its speed profile allows, and leaves it for a lane while a car is in the way.
class LineDriver final : public Driver {
public:
    explicit LineDriver(const Options& options) : options_(options) {}

    SensorSetup begin(const Briefing& briefing) override
    {
        if (!briefing.track)
            throw std::runtime_error("it needs the track's file, to compute its line");
        if (briefing.track != briefing_.track)
            plan_ = planFor(*briefing.track, briefing.car, options_);
        briefing_ = briefing;
        race_.emplace(Race{Controls(briefing.car), Traffic(briefing)});
        return {.raysRead = {}};
    }

    Action drive(const Sensors& sensors) override
    {
        Race& race = *race_;
        // The lap's clock starts again at the line.
        double elapsed = sensors.curLapTime - race.lapTime;
        if (elapsed < 0)
            elapsed += sensors.lastLapTime;
        race.lapTime = sensors.curLapTime;
        const Situation now = situationOf(sensors, briefing_, race.last ? &*race.last : nullptr,
                                          elapsed > 1e-3 && elapsed < 0.5 ? elapsed : usualTick);
        if (!race.last)
            race.lane = now.place.offset;
        race.last = now;

        race.traffic.observe(sensors, now, plan_.centre);
        const Room room = race.traffic.room(
            now, plan_.line,
            std::min(plan_.line.valueAt(plan_.lineLimits, now.place.station), options_.topSpeed));
        Aim aim = aimFor(now, room.lane);
        const double limit =
            std::min({room.speedLimit, options_.topSpeed, speedOffCourse(aim, now, sensors)});
        if (limit < aim.speed) {
            aim.speed = limit;
            aim.acceleration = std::min(aim.acceleration, 0.0);
        }
        return race.controls.follow(aim, now, sensors);
    }

private:
    struct Race {
        Controls controls;
        Traffic traffic;
        std::optional<Situation> last;
        double lapTime = 0;
        /// The car aims between its line, at 0, and the offset `lane`, at 1. It starts in its grid slot's
        /// lane.
        double laneShare = 1;
        double lane = 0;
    };

    /// Blends smoothly between the line and a lane.
    Aim aimFor(const Situation& now, std::optional<double> lane)
    {
        Race& race = *race_;
        const double station = now.place.station;
        const double speed = std::max(now.speed, 0.0);
        const LinePoint onLine = plan_.line.at(station);
        const auto approach = [&](double& value, double target, double rate) {
            value += std::clamp(target - value, -rate * now.elapsed, rate * now.elapsed);
        };
        if (race.laneShare == 0)
            race.lane = now.place.offset;
        approach(race.lane, lane.value_or(race.lane), laneChangeSpeed);
        const double wayBack = std::max(std::abs(onLine.offset - race.lane), 4.0);
        approach(race.laneShare, lane ? 1 : 0, lane ? 2 : std::min(speed / 8, laneChangeSpeed) / wayBack);
        const double share = race.laneShare;

        const double ahead = station + speed * steeringLag;
        const double centreCurvature = plan_.centre.at(ahead).curvature;
        const auto limitAt = [&](double at) {
            const double free = plan_.line.valueAt(plan_.lineLimits, at);
            return std::lerp(free, std::min(free, plan_.centre.valueAt(plan_.laneLimits, at)), share);
        };
        Aim aim{.offset = std::lerp(onLine.offset, race.lane, share),
                .heading = onLine.heading + share * wrapAngle(now.road.heading - onLine.heading),
                .curvature =
                    std::lerp(plan_.line.at(ahead).curvature,
                              centreCurvature / std::max(1 - centreCurvature * race.lane, 0.3), share),
                .speed = limitAt(station + speed * pedalLag)};
        const double next = limitAt(station + speed * pedalLag + plan_.line.spacing);
        // Far below a falling limit there is no need to brake yet.
        if (next < aim.speed && aim.speed < speed + 8)
            aim.acceleration = (next * next - aim.speed * aim.speed) / (2 * std::max(onLine.step, 0.5));
        return aim;
    }

    /// The speed at which a car that runs wide, or has spun, can come back.
    static double speedOffCourse(const Aim& aim, const Situation& now, const Sensors& sensors)
    {
        if (std::abs(wrapAngle(aim.heading - now.yaw)) > 1)
            return 6;
        if (sensors.isOffTrack())
            return std::clamp(now.speed - 1, 10.0, std::max(aim.speed, 10.0));
        const double wide = (aim.offset - now.place.offset) * (aim.curvature > 0 ? 1 : -1);
        return aim.speed * (1 - std::clamp(0.08 * (wide - 0.3), 0.0, 0.25));
    }

    Options options_;
    Briefing briefing_;
    Plan plan_;
    std::optional<Race> race_;
};

class LineDriverPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {prop::number("margin_m", 1.3, "m", "How far its line keeps from both edges.").within(0, 50),
                prop::number("corner_grip", 0.85, "", "The share of the tyres' nominal grip used in bends.")
                    .within(0.05, 2),
                prop::number("brake_grip", 0.7, "", "The share of the tyres' nominal grip used to brake.")
                    .within(0.05, 2),
                prop::number("hug_radius_m", 150, "m",
                             "It takes the short way round long bends of a greater radius than this. A large "
                             "value gives the minimum-curvature line, and a small one the shortest.")
                    .within(1, 1e6),
                prop::number("max_speed_kmh", 400, "km/h", "It goes no faster than this.").within(10, 1000)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        return std::make_unique<LineDriver>(
            Options{settings.number("margin_m"),
                    settings.number("hug_radius_m"),
                    settings.number("max_speed_kmh") / kmhPerMps,
                    {settings.number("corner_grip"), settings.number("brake_grip")}});
    }
};

} // namespace
} // namespace simwright::racing

SIMWRIGHT_PLUGIN(simwright::racing::LineDriverPlugin)
