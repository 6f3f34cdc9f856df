// SPDX-License-Identifier: GPL-2.0-or-later
#include "racing/bridge/Senses.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <span>

#include <raceman.h>
#include <robottools.h>

namespace simwright::racing::bridge {
namespace {

using Point = std::complex<double>;

constexpr double degree = std::numbers::pi / 180;
constexpr double never = std::numeric_limits<double>::infinity();
/// A lap's end may overlap its start by some decimetres.
constexpr double overlap = 0.5;

Point planOf(const t3Dd& vertex)
{
    return {vertex.x, vertex.y};
}

Point positionOf(const tCarElt& car)
{
    return {car._pos_X, car._pos_Y};
}

/// Works in its own frame, where it runs from 0 along the real axis.
class Ray {
public:
    Ray(Point origin, double heading) : origin_(origin), turn_(std::polar(1.0, -heading)) {}

    /// The distance to the edge of the road, found by walking from segment to segment.
    double reach(const tTrackSeg* segment) const
    {
        int direction = 0;
        for (double entry = 0; entry < sensorRange;) {
            const double edge = toEdge(*segment, entry);
            const double forward = direction < 0 ? never : toGate(*segment, TR_ER, TR_EL, entry);
            const double backward = direction > 0 ? never : toGate(*segment, TR_SL, TR_SR, entry);
            if (edge <= std::min(forward, backward))
                return std::clamp(edge, entry, sensorRange);
            direction = forward < backward ? 1 : -1;
            entry = std::max(entry + 1e-3, std::min(forward, backward));
            segment = direction > 0 ? segment->next : segment->prev;
        }
        return sensorRange;
    }

private:
    Point local(const t3Dd& vertex) const { return (planOf(vertex) - origin_) * turn_; }

    /// Where it crosses the line from `a` to `b`, if it does so from that line's left to its right.
    static double leaving(Point a, Point b)
    {
        const Point along = b - a;
        return along.imag() > 0 ? a.real() - a.imag() * along.real() / along.imag() : never;
    }

    double toEdge(const tTrackSeg& segment, double entry) const
    {
        if (segment.type == TR_STR) {
            // Short segments have too few digits in their corners to give a direction.
            const Point along = std::polar(1.0, double(segment.angle[TR_ZS])) * turn_;
            const Point right = local(segment.vertex[TR_SR]);
            const Point left = local(segment.vertex[TR_SL]);
            return std::min(leaving(right, right + along), leaving(left + along, left));
        }
        const Point centre = local(segment.center);
        const auto halfChord = [&](double radius) {
            return std::sqrt(radius * radius - centre.imag() * centre.imag());
        };
        const auto [inner, outer] = std::minmax(segment.radiusl, segment.radiusr);
        if (std::abs(centre.imag()) < inner && centre.real() > entry)
            return centre.real() - halfChord(inner);
        return std::abs(centre.imag()) < outer ? centre.real() + halfChord(outer) : entry;
    }

    /// To the end of the segment that lies between two of its corners.
    double toGate(const tTrackSeg& segment, int from, int to, double entry) const
    {
        const Point corner = local(segment.vertex[from]);
        const double distance = leaving(corner, local(segment.vertex[to]));
        if (segment.type == TR_STR || distance == never)
            return distance;
        // The same line also passes on the far side of a bend's centre.
        const Point centre = local(segment.center);
        const bool isNearSide = ((distance - centre) * std::conj(corner - centre)).real() > 0;
        return isNearSide && distance > entry - overlap ? distance : never;
    }

    Point origin_;
    Point turn_;
};

} // namespace

Senses::Senses(CarElt& car, double trackLength, std::optional<scr::RayAngles> rayAngles)
    : car_(&car), trackLength_(trackLength), rayAngles_(rayAngles)
{
}

scr::State Senses::read(const Situation& situation, int focusDeg)
{
    constexpr double kmhPerMps = 3.6;
    tCarElt& car = *car_;
    const double station = car._distFromStartLine;
    distance_ += std::remainder(station - lastStation_.value_or(station), trackLength_);
    lastStation_ = station;

    Sensors sensors{
        .angle = std::remainder(double(RtTrackSideTgAngleL(&car._trkPos)) - car._yaw, 2 * std::numbers::pi),
        .curLapTime = car._curLapTime,
        .damage = double(car._dammage),
        .distFromStart = station,
        .distRaced = distance_,
        .fuel = car._fuel,
        .gear = car._gear,
        .lastLapTime = car._lastLapTime,
        .racePos = car._pos,
        .rpm = car._enginerpm * 10.0,
        .speedX = car._speed_x * kmhPerMps,
        .speedY = car._speed_y * kmhPerMps,
        .speedZ = car._speed_z * kmhPerMps,
        .trackPos = 2.0 * car._trkPos.toMiddle / car._trkPos.seg->width,
        .z = car._pos_Z - RtTrackHeightL(&car._trkPos)};
    for (std::size_t wheel = 0; wheel < sensors.wheelSpinVel.size(); ++wheel)
        sensors.wheelSpinVel[wheel] = car._wheelSpinVel(wheel);
    if (rayAngles_)
        look(situation, focusDeg, sensors);
    return {sensors, scr::Attitude{car._pos_X, car._pos_Y, car._roll, car._pitch, car._yaw}};
}

void Senses::look(const Situation& situation, int focusDeg, Sensors& sensors)
{
    const Point position = positionOf(*car_);
    for (const tCarElt* other : std::span(situation.cars, situation._ncars)) {
        if (other == car_ || (other->_state & RM_CAR_STATE_NO_SIMU & ~RM_CAR_STATE_PIT))
            continue;
        const Point seen = (positionOf(*other) - position) * std::polar(1.0, -double(car_->_yaw));
        double& nearest = sensors.opponents[int((180 - std::arg(seen) / degree) / 10) % opponentSectors];
        nearest = std::min(nearest, std::abs(seen));
    }
    if (sensors.isOffTrack())
        return;

    const auto cast = [&](double angleDeg) {
        return Ray(position, car_->_yaw - angleDeg * degree).reach(car_->_trkPos.seg);
    };
    std::ranges::transform(*rayAngles_, sensors.track.begin(), cast);
    if (focusDeg != noFocus && situation.currentTime >= focusReadyAt_) {
        for (int ray = 0; ray < focusRayCount; ++ray)
            sensors.focus[ray] = cast(focusDeg + ray - 2);
        focusReadyAt_ = situation.currentTime + 1;
    }
}

} // namespace simwright::racing::bridge
