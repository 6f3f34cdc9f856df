#include "Layout.h"

#include <armlab/kinematics/Kinematics.h>

namespace simwright::armlab {

Layout layOut(const Model& model, const Posture& posture, std::span<const Route> routes,
              std::span<const Body> obstacles, std::size_t copies, bool isSideBySide)
{
    Vec3 low = model.base.position;
    Vec3 high = low;
    const auto include = [&](const Vec3& point) {
        // What is far out of reach need not be kept apart.
        if ((point - model.base.position).length() > 4 * model.size)
            return;
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    };
    for (const Pose& pose : linkPoses(model.figure, posture))
        include(pose.position);
    for (const Route& route : routes) {
        for (const Pose& target : route.targets)
            include(target.position);
    }
    for (const Body& obstacle : obstacles)
        include(obstacle.pose.position);

    const Vec3 cell{high.x - low.x + 0.8 * model.size, high.y - low.y + 0.55 * model.size};
    // A grid has headings. Otherwise captions go below, clear of the views' banners.
    const bool isGrid = isSideBySide && copies > 1;
    const Vec3 caption{(low.x + high.x) / 2, isGrid ? high.y + 0.27 * model.size : low.y - 0.2 * model.size,
                       model.base.position.z};
    // Views are about twice as wide as they are high.
    const double columnsWanted = std::sqrt(2 * static_cast<double>(copies) * cell.y / cell.x);
    const double rows = std::ceil(static_cast<double>(copies) / std::ceil(columnsWanted));
    const double columns = std::ceil(static_cast<double>(copies) / rows);
    Layout layout;
    for (std::size_t copy = 0; copy < copies; ++copy) {
        const auto index = static_cast<double>(copy);
        const Vec3 place{std::fmod(index, columns) * cell.x, -std::floor(index / columns) * cell.y, 0};
        layout.shifts.push_back(isSideBySide ? place : Vec3{});
        layout.captions.push_back(caption - Vec3{0, isSideBySide ? 0 : 0.1 * model.size * index, 0});
    }
    return layout;
}

} // namespace simwright::armlab
