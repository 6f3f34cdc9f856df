#include "Situation.h"

namespace simwright::racing {

Situation situationOf(const Sensors& sensors, const Briefing& briefing, const Situation* before,
                      double elapsed)
{
    // Slower than this, the direction of travel is mostly noise.
    constexpr double walkingPace = 4;
    const Track& track = *briefing.track;
    const CarFigures& car = briefing.car;
    Situation now;
    now.place = track.placeAt(sensors.distFromStart);
    now.road = track.section(now.place);
    const double left = now.road.leftWidth;
    const double right = now.road.rightWidth;
    now.place.offset = (sensors.trackPos * (left + right) + left - right) / 2;
    now.position = track.point(now.place);
    now.yaw = now.road.heading - sensors.angle;
    now.yawRate = before ? wrapAngle(now.yaw - before->yaw) / elapsed : 0;
    now.speed = sensors.speedX / kmhPerMps;
    now.sideslip = std::atan2(sensors.speedY / kmhPerMps, std::max(now.speed, walkingPace));
    now.elapsed = elapsed;
    now.grip = car.tyreGrip * track.surfaceAt(now.place).friction *
               (gravity + usefulDownforce(car) * now.speed * now.speed);
    return now;
}

} // namespace simwright::racing
