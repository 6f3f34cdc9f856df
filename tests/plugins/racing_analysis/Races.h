#pragma once

#include "racing/track/PointTrack.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <QJsonArray>

namespace simwright::testing {

inline std::vector<racing::TrackPoint> circlePoints(double radius, double halfWidth, double banking = 0)
{
    std::vector<racing::TrackPoint> points;
    for (int i = 0; i < 72; ++i)
        points.push_back({Quat::fromYaw(radians(5 * i)) * Vec3{radius, 0, 0}, halfWidth, halfWidth, banking});
    return points;
}

/// `world` is the JSON of its settings, without the braces.
inline QJsonObject raceOf(const QByteArray& world,
                          const QByteArray& drivers = R"({"id": "car1", "type": "line_driver"})",
                          const QByteArray& more = {})
{
    return parseObject(R"({"format": 1, "duration_s": 2000, "world": {"type": "racing", )" + world +
                       R"(}, "strategies": [)" + drivers + "]" + (more.isEmpty() ? "" : ",") + more + "}");
}

/// The setting "objects" for a circle of 100 m radius, 12 m wide.
inline QByteArray drawnCircle()
{
    QByteArrayList points;
    for (const racing::TrackPoint& point : circlePoints(100, 6))
        points.append('[' + QByteArray::number(point.position.x, 'f') + ',' +
                      QByteArray::number(point.position.y, 'f') + ",0]");
    return R"("objects": [{"id": "ring", "type": "circuit", "points": [)" + points.join(',') + "]}]";
}

} // namespace simwright::testing
