#include "racing/lines/SpeedProfile.h"

namespace simwright::racing {
namespace {

constexpr double greatestSpeed = 150;
/// Where the grip allows no speed at all, as on an icy camber, a lap should still end.
constexpr double leastSpeed = 3;
constexpr double drivelineEfficiency = 0.93;
/// Of the car's weight, while it accelerates.
constexpr double drivenAxleShare = 0.58;
/// Springs take up bumps that are shorter than about twice this.
constexpr double crestReach = 9;

/// The forces at one point of a line, per kilogram.
struct Footing {
    double friction = 0;
    double grade = 0;
    /// The tyres carry `loadAtRest + loadBySpeed * v²`, and must push sideways likewise.
    double loadAtRest = 0;
    double loadBySpeed = 0;
    double sideAtRest = 0;
    double sideBySpeed = 0;

    double fastest(double cornering) const
    {
        const double grip = cornering * friction;
        double squared = greatestSpeed * greatestSpeed;
        for (const double way : {-1, 1}) {
            if (const double excess = way * sideBySpeed - grip * loadBySpeed; excess > 0)
                squared = std::min(squared, (grip * loadAtRest - way * sideAtRest) / excess);
        }
        return std::sqrt(std::max(squared, leastSpeed * leastSpeed));
    }

    /// The grip that cornering leaves for speeding up or slowing down. A parabola leaves less than an
    /// ellipse would, as one axle always reaches its limit before the other.
    double spare(double speed, double cornering) const
    {
        const double grip = friction * (loadAtRest + loadBySpeed * speed * speed);
        const double side = (sideAtRest + sideBySpeed * speed * speed) / cornering;
        return grip > std::abs(side) ? grip - side * side / grip : 0;
    }
};

std::vector<Footing> footingsOf(const Track& track, const Line& line, const CarFigures& car)
{
    std::vector<Footing> footings;
    const std::ptrdiff_t reach = std::max<std::ptrdiff_t>(1, std::lround(crestReach / line.spacing));
    for (std::ptrdiff_t i = 0; i < std::ssize(line.points); ++i) {
        const LinePoint& point = line.points[i];
        const TrackPlace place = track.placeAt(line.spacing * static_cast<double>(i), point.offset);
        const Vec3 in = point.position - line.points[line.wrapped(i - reach)].position;
        const Vec3 out = line.points[line.wrapped(i + reach)].position - point.position;
        const double gradeIn = in.normalized().z;
        const double gradeOut = out.normalized().z;
        const double dip = 2 * (gradeOut - gradeIn) / std::max(in.length() + out.length(), 1e-6);
        const double banking = std::atan(track.section(place).crossSlope);
        footings.push_back({.friction = car.tyreGrip * track.surfaceAt(place).friction,
                            .grade = (gradeIn + gradeOut) / 2,
                            .loadAtRest = gravity * std::cos(banking),
                            .loadBySpeed = usefulDownforce(car) + dip - point.curvature * std::sin(banking),
                            .sideAtRest = gravity * std::sin(banking),
                            .sideBySpeed = point.curvature * std::cos(banking)});
    }
    return footings;
}

double speedAfter(double speed, double acceleration, double distance)
{
    return std::sqrt(std::max(speed * speed + 2 * acceleration * distance, leastSpeed * leastSpeed));
}

} // namespace

double usefulDownforce(const CarFigures& car)
{
    constexpr double share = 0.55;
    return share * car.downforce / (car.mass + car.fuel);
}

double driveForce(const CarFigures& car, int gear, double speed)
{
    const double leverage = car.gearRatios[gear - 1] * car.finalDrive / car.wheelRadius;
    const double rpm = std::abs(speed) * leverage * 30 / pi;
    if (rpm > car.revLimit)
        return 0;
    const std::size_t below = std::min(static_cast<std::size_t>(rpm / 1000), car.torque.size() - 2);
    const double share = std::min(rpm / 1000 - static_cast<double>(below), 1.0);
    return std::lerp(car.torque[below], car.torque[below + 1], share) * leverage * drivelineEfficiency;
}

int strongestGear(const CarFigures& car, double speed)
{
    int best = static_cast<int>(car.gearRatios.size());
    for (int gear = best - 1; gear >= 1; --gear) {
        if (driveForce(car, gear, speed) > driveForce(car, best, speed))
            best = gear;
    }
    return best;
}

SpeedProfile speedProfile(const Track& track, const Line& line, const CarFigures& car, const GripUse& use)
{
    const std::vector<Footing> footings = footingsOf(track, line, car);
    const std::size_t count = footings.size();
    const double mass = car.mass + car.fuel;
    const auto resistance = [&](std::size_t i, double speed) {
        return car.drag * speed * speed / mass + gravity * footings[i].grade;
    };
    SpeedProfile profile;
    for (const Footing& footing : footings)
        profile.limits.push_back(footing.fastest(use.cornering));

    // Each pass goes round twice, because the end of a lap bears on its start.
    for (std::size_t turn = 2 * count; turn-- > 0;) {
        const std::size_t i = turn % count;
        const double next = profile.limits[(i + 1) % count];
        const double slowing = use.braking * footings[i].spare(next, use.cornering) + resistance(i, next);
        profile.limits[i] = std::min(profile.limits[i], speedAfter(next, slowing, line.points[i].step));
    }
    profile.speeds = profile.limits;
    for (std::size_t turn = 0; turn < 2 * count; ++turn) {
        const std::size_t i = turn % count;
        const double speed = profile.speeds[i];
        const double push = std::min(driveForce(car, strongestGear(car, speed), speed) / mass,
                                     drivenAxleShare * footings[i].spare(speed, use.cornering));
        double& next = profile.speeds[(i + 1) % count];
        next = std::min(next, speedAfter(speed, push - resistance(i, speed), line.points[i].step));
    }
    for (std::size_t i = 0; i < count; ++i) {
        profile.times.push_back(profile.lapTime);
        profile.lapTime += 2 * line.points[i].step / (profile.speeds[i] + profile.speeds[(i + 1) % count]);
    }
    return profile;
}

} // namespace simwright::racing
