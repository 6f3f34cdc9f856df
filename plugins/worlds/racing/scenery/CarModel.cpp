#include "racing/scenery/CarModel.h"

#include "racing/scenery/Facets.h"

namespace simwright::racing {
namespace {

constexpr double groundZ = -0.345;
constexpr double halfLength = 2.26;
constexpr double roofZ = 0.8;

/// A cross-section: a trapezium, symmetric about the car's middle.
struct Rib {
    double x = 0;
    double bottom = 0;
    double top = 0;
    double halfWidthBelow = 0;
    double halfWidthAbove = 0;

    std::array<Vec3, 4> corners(double swell) const
    {
        return {{{x, -halfWidthBelow - swell, bottom},
                 {x, halfWidthBelow + swell, bottom},
                 {x, halfWidthAbove + swell, top + swell},
                 {x, -halfWidthAbove - swell, top + swell}}};
    }
};

void addLoft(Facets& facets, const std::vector<Rib>& ribs, double swell = 0)
{
    for (const Rib& end : {ribs.front(), ribs.back()}) {
        const auto [a, b, c, d] = end.corners(swell);
        facets.addQuad(a, b, c, d);
    }
    for (std::size_t i = 1; i < ribs.size(); ++i) {
        const auto from = ribs[i - 1].corners(swell);
        const auto to = ribs[i].corners(swell);
        for (std::size_t k = 0; k < 4; ++k)
            facets.addQuad(from[k], from[(k + 1) % 4], to[(k + 1) % 4], to[k]);
    }
}

void addTrim(Facets& facets, double swell)
{
    addLoft(facets,
            {{-1.45, 0.38, 0.42, 0.7, 0.68},
             {-0.65, 0.38, roofZ - 0.06, 0.76, 0.55},
             {0.2, 0.36, roofZ - 0.06, 0.76, 0.55},
             {1.0, 0.32, 0.36, 0.72, 0.7}},
            swell);
    const Vec3 grown = Vec3{2, 2, 2} * swell;
    facets.addSolid(Box{Vec3{0.36, 1.76, 0.04} + grown}, {{-2.05, 0, 0.72}});
    for (const double side : {-1, 1}) {
        facets.addSolid(Box{Vec3{0.2, 0.04, 0.32} + grown}, {{-2.02, 0.55 * side, 0.55}});
        for (const double axle : {1.22, -1.42})
            facets.addSolid(Cylinder{0.33 + swell, 0.3 + 2 * swell},
                            {{axle, 0.82 * side, groundZ + 0.34}, Quat::aboutAxis({1, 0, 0}, pi / 2)});
    }
}

} // namespace

Mesh carHull()
{
    static const Mesh hull = [] {
        Facets facets;
        addLoft(facets, {{-halfLength, -0.08, 0.38, 0.84, 0.78},
                         {-1.5, -0.22, 0.42, 0.93, 0.88},
                         {1.2, -0.22, 0.36, 0.93, 0.86},
                         {1.95, -0.22, 0.17, 0.88, 0.76},
                         {halfLength, -0.2, -0.02, 0.68, 0.6}});
        facets.addSolid(Box{{0.9, 1.1, 0.05}}, {{-0.22, 0, roofZ - 0.025}});
        addTrim(facets, 0);
        return facets.take();
    }();
    return hull;
}

Mesh carTrim()
{
    static const Mesh trim = [] {
        Facets facets;
        addTrim(facets, 0.01);
        return facets.take();
    }();
    return trim;
}

std::vector<std::pair<QString, Pose>> carMounts()
{
    return {{"roof", {{0, 0, roofZ + 0.1}}},
            {"front", {{halfLength, 0, 0.1}}},
            {"rear", {{-halfLength, 0, 0.1}, Quat::fromYaw(pi)}}};
}

} // namespace simwright::racing
