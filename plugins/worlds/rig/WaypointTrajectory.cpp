#include "WaypointTrajectory.h"

#include "Route.h"

#include <algorithm>

namespace simwright::rig {
namespace {

/// The first lap starts from rest and the last ends at rest, so the one between is the one to repeat.
constexpr std::size_t plannedLaps = 3;

bool coincide(const Vec3& a, const Vec3& b)
{
    return (a - b).length() < 1e-5;
}

/// The points of one lap, without the return to the first.
std::vector<Vec3> lapPoints(const Settings& object)
{
    std::vector<Vec3> points{object.vector("position")};
    for (Vec3 point : object.points("waypoints")) {
        if (object.flag("keep_height"))
            point.z = points.front().z;
        if (!coincide(point, points.back()))
            points.push_back(point);
    }
    if (object.text("repeat") == "back_and_forth") {
        for (auto i = std::ssize(points) - 2; i > 0; --i)
            points.push_back(points[i]);
    }
    while (object.text("repeat") == "loop" && points.size() > 1 && coincide(points.back(), points.front()))
        points.pop_back();
    return points;
}

/// A stretch of time with one acceleration along a leg, or a turn on the spot at its start.
struct Phase {
    std::size_t leg = 0;
    double duration = 0;
    double distance = 0;
    double speed = 0;
    double acceleration = 0;
    /// The angle that is left to turn before the body faces along the leg.
    double turn = 0;
    bool isWaiting = false;
    double start = 0;
};

class WaypointTrajectory final : public Trajectory {
public:
    WaypointTrajectory(const Settings& object, const std::vector<Vec3>& lap)
        : limits_{object.number("speed_mps"), object.number("acceleration_mps2"),
                  object.number("corner_radius_m"), radians(object.number("turn_rate_dps")),
                  object.flag("face_path")},
          rotation_(object.pose().rotation),
          lapPoints_(lap.size())
    {
        const bool repeats = object.text("repeat") != "once";
        std::vector<Vec3> points = lap;
        while (repeats && points.size() <= plannedLaps * lap.size())
            points.push_back(lap[points.size() % lap.size()]);
        legs_ = planRoute(points, limits_);

        add({.duration = object.number("start_s"), .isWaiting = true});
        for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
            if (leg > 0 && legs_[leg].startsAtRest)
                addStop(leg, object.number("pause_s"));
            addTravel(leg);
        }
        if (repeats) {
            repeatFrom_ = timeOfPoint(lap.size());
            period_ = timeOfPoint(2 * lap.size()) - repeatFrom_;
        }
    }

    Motion at(Time time) const override
    {
        double seconds = std::max(0.0, toSeconds(time));
        if (period_ > 0 && seconds > repeatFrom_)
            seconds = repeatFrom_ + std::fmod(seconds - repeatFrom_, period_);
        Motion motion = seconds < end_ ? motionAt(seconds) : legs_.back().motionAt(legs_.back().length, 0, 0);
        motion.pose.rotation = motion.pose.rotation * rotation_;
        return motion;
    }

    std::vector<Vec3> outline() const override
    {
        std::vector<Vec3> points{legs_.front().start};
        for (const Leg& leg : legs_) {
            if (leg.point > lapPoints_)
                break;
            const int pieces = 1 + static_cast<int>(leg.curvature * leg.length / radians(10));
            for (int piece = 1; piece <= pieces; ++piece)
                points.push_back(leg.motionAt(leg.length * piece / pieces, 0, 0).pose.position);
        }
        return points;
    }

private:
    void add(Phase phase)
    {
        if (phase.duration <= 0)
            return;
        phase.start = std::exchange(end_, end_ + phase.duration);
        phases_.push_back(phase);
    }

    void addStop(std::size_t leg, double pause)
    {
        double turn = wrapAngle(legs_[leg].heading - legs_[leg - 1].heading);
        // Rounding must not decide which way it turns about.
        if (turn < 1e-9 - pi)
            turn += 2 * pi;
        add({.leg = leg, .duration = pause, .turn = turn, .isWaiting = true});
        // Half a cosine, whose steepest slope is the turn rate.
        add({.leg = leg, .duration = pi / 2 * std::abs(turn) / limits_.turnRate, .turn = turn});
    }

    /// Speeds up, cruises and brakes.
    void addTravel(std::size_t index)
    {
        const Leg& leg = legs_[index];
        const double rate = limits_.acceleration;
        const double entry = leg.entrySpeed;
        const double exit = leg.exitSpeed;
        const double peak =
            std::min(leg.topSpeed, std::sqrt(rate * leg.length + (entry * entry + exit * exit) / 2));
        const double cruiseFrom = (peak * peak - entry * entry) / (2 * rate);
        const double cruiseTo = leg.length - (peak * peak - exit * exit) / (2 * rate);
        add({index, (peak - entry) / rate, 0, entry, rate});
        if (peak > 0)
            add({index, (cruiseTo - cruiseFrom) / peak, cruiseFrom, peak, 0});
        add({index, (peak - exit) / rate, cruiseTo, peak, -rate});
    }

    double timeOfPoint(std::size_t point) const
    {
        const auto found = std::ranges::find_if(
            phases_, [&](const Phase& phase) { return legs_[phase.leg].point >= point; });
        return found == phases_.end() ? end_ : found->start;
    }

    Motion motionAt(double seconds) const
    {
        const Phase& phase = *std::prev(std::ranges::upper_bound(phases_, seconds, {}, &Phase::start));
        const double elapsed = seconds - phase.start;
        const double speed = phase.speed + phase.acceleration * elapsed;
        Motion motion = legs_[phase.leg].motionAt(phase.distance + (phase.speed + speed) / 2 * elapsed, speed,
                                                  phase.acceleration);
        if (phase.turn != 0) {
            const double pace = phase.isWaiting ? 0 : pi / phase.duration;
            const double half = phase.turn / 2;
            motion.pose.rotation =
                Quat::fromYaw(-half * (1 + std::cos(pace * elapsed))) * motion.pose.rotation;
            motion.angularVelocity.z = half * pace * std::sin(pace * elapsed);
            motion.angularAcceleration.z = half * pace * pace * std::cos(pace * elapsed);
        }
        return motion;
    }

    RouteLimits limits_;
    Quat rotation_;
    std::size_t lapPoints_;
    std::vector<Leg> legs_;
    std::vector<Phase> phases_;
    double end_ = 0;
    double repeatFrom_ = 0;
    /// 0 if it goes once.
    double period_ = 0;
};

} // namespace

Schema waypointProperties()
{
    return {
        prop::points("waypoints", "Where it goes from its position.").within(-1e8, 1e8).as(Role::Polyline),
        prop::choice("repeat", {"once", "loop", "back_and_forth"}, "What it does after the last waypoint."),
        prop::number("speed_mps", 1, "m/s", "The top speed.").within(1e-4, 1e3),
        prop::number("acceleration_mps2", 1, "m/s²", "The limit for speeding up, braking and cornering.")
            .within(1e-3, 1e4),
        prop::number("corner_radius_m", 0.5, "m", "Corners are cut by an arc. With 0 it stops at each.")
            .within(0, 1e4),
        prop::flag("face_path", true, "It turns its +X along the path, on top of its own rotation."),
        prop::number("turn_rate_dps", 120, "deg/s", "The fastest that it turns to face the path.")
            .within(0.01, 1e5),
        prop::flag("keep_height", true, "It stays at the height of its position, whatever the waypoints' z."),
        prop::number("start_s", 0, "s", "When it sets off.").within(0, 1e9),
        prop::number("pause_s", 0, "s", "How long it waits wherever it stops on the way.").within(0, 1e6),
    };
}

std::unique_ptr<Trajectory> waypointTrajectory(const Settings& object)
{
    const std::vector<Vec3> lap = lapPoints(object);
    return lap.size() > 1 ? std::make_unique<WaypointTrajectory>(object, lap) : nullptr;
}

} // namespace simwright::rig
