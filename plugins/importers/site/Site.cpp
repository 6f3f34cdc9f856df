#include "Site.h"

#include <QFileInfo>

#include <algorithm>

namespace simwright::site {

Extent Extent::of(const std::vector<Vec3>& points)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec3::x);
    const auto [front, back] = std::ranges::minmax(points, {}, &Vec3::y);
    const auto [bottom, top] = std::ranges::minmax(points, {}, &Vec3::z);
    return {{left.x, front.y, bottom.z}, {right.x, back.y, top.z}};
}

QJsonObject scenarioAround(const QJsonObject& object, const Extent& extent, const Vec3& viewpoint)
{
    constexpr double floorMargin = 1.1;
    const auto level = [](const Vec3& point) { return QJsonArray{toJson(point)[0], toJson(point)[1]}; };
    const Extent all = Extent::of({extent.low, extent.high, viewpoint});
    const double side = std::max(all.size().x, all.size().y);
    const double border = std::max(side * (floorMargin - 1), 0.01);

    const QJsonObject mount{{"id", "default"}, {"type", "mount"}, {"position", toJson(viewpoint)}};
    const QJsonObject world{{"type", "rig"},
                            {"floor_size", level(all.size() + Vec3{border, border, 0})},
                            {"floor_centre", level(all.centre())},
                            {"objects", QJsonArray{object, mount}}};
    const QJsonObject lidar{{"id", "lidar"},      {"type", "lidar"},
                            {"mount", "default"}, {"fov_deg", 360},
                            {"min_range_m", 0},   {"max_range_m", std::floor(all.size().length()) + 1}};
    return {{"name", QFileInfo(object["file"].toString()).fileName()},
            {"duration_s", 5},
            {"world", world},
            {"sensors", QJsonArray{lidar}}};
}

} // namespace simwright::site
