#include "racing/embedded/Instruments.h"

namespace simwright::racing {
namespace {

constexpr double kmhPerMps = 3.6;
constexpr double rayNoise = 0.1;
constexpr double opponentNoise = 0.02;
constexpr double focusNoise = 0.01;
constexpr double focusRest = 1;

/// SCR's angles grow to the right.
Vec3 rayDirection(double angleDeg)
{
    return {std::cos(radians(angleDeg)), -std::sin(radians(angleDeg)), 0};
}

} // namespace

Instruments::Instruments(const SensorSetup& setup, const std::optional<Random>& noise)
    : readsOpponents_(setup.readsOpponents), noise_(noise)
{
    for (int i = 0; i < rayCount; ++i)
        if (setup.raysRead[i])
            rays_.push_back({i, rayDirection(setup.rayAnglesDeg[i])});
}

void Instruments::readCar(const Car& car, const Track& track, Sensors& sensors) const
{
    sensors.angle =
        std::atan2(car.facing().cross(car.roadDirection()).z, car.facing().dot(car.roadDirection()));
    sensors.damage = std::floor(car.damage());
    sensors.distFromStart = car.place().station;
    sensors.fuel = car.fuel();
    sensors.gear = car.powertrain().gear();
    sensors.rpm = car.powertrain().engineSpeed() * 10;
    sensors.speedX = car.forwardSpeed() * kmhPerMps;
    sensors.speedY = car.leftSpeed() * kmhPerMps;
    sensors.trackPos = track.trackPosition(car.place());
    for (int i = 0; i < 4; ++i)
        sensors.wheelSpinVel[i] = car.wheelSpin(i);
    sensors.z = heightAboveGround;
}

void Instruments::readRays(const Car& car, const RoadEdges& edges, int focusDeg, double clock,
                           Sensors& sensors)
{
    const Vec3& facing = car.facing();
    const auto cast = [&](const Vec3& own) {
        const Vec3 direction{facing.x * own.x - facing.y * own.y, facing.y * own.x + facing.x * own.y, 0};
        return edges.cast(car.position(), direction, car.place().piece, car.roadDirection(), sensorRange);
    };
    const bool blind = sensors.isOffTrack();
    for (const Ray& ray : rays_)
        sensors.track[ray.index] = blind ? noReading : disturbed(cast(ray.direction), rayNoise);

    sensors.focus.fill(noReading);
    if (blind || focusDeg < -90 || focusDeg > 90 || clock < focusRestsUntil_)
        return;
    focusRestsUntil_ = clock + focusRest;
    for (int i = 0; i < focusRayCount; ++i) {
        const int angleDeg = focusDeg + i - focusRayCount / 2;
        sensors.focus[i] = disturbed(cast(rayDirection(angleDeg)), focusNoise);
    }
}

void Instruments::readOpponents(const Car& car, std::span<Car* const> field, Sensors& sensors)
{
    if (!readsOpponents_)
        return;
    sensors.opponents.fill(sensorRange);
    for (const Car* other : field) {
        const Vec3 to = other->position() - car.position();
        const double distance = std::sqrt(to.x * to.x + to.y * to.y);
        if (other == &car || distance >= sensorRange)
            continue;
        const double clockwise = std::atan2(to.cross(car.facing()).z, to.dot(car.facing()));
        double& nearest =
            sensors.opponents[int((clockwise + pi) * (opponentSectors / (2 * pi))) % opponentSectors];
        nearest = std::min(nearest, distance);
    }
    if (noise_)
        for (double& distance : sensors.opponents)
            distance = disturbed(distance, opponentNoise);
}

} // namespace simwright::racing
