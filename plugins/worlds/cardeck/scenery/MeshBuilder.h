#pragma once

#include "cardeck/site/Footprint.h"

#include <simwright/Shape.h>

namespace simwright::cardeck {

using Outline = std::vector<Vec3>;

constexpr Vec3 up(double height)
{
    return {0, 0, height};
}

Outline moved(Outline outline, const Vec3& shift);
/// Anticlockwise, on its floor.
Outline cornersOf(const Footprint& footprint);
/// The points of a path, moved sideways and mitred at its bends.
Outline beside(const Path& path, double left);

/// Gathers surfaces into one mesh.
class MeshBuilder {
public:
    /// Any simple polygon that is flat, or nearly so.
    void addPolygon(const Outline& corners);
    /// The surface between two lines of as many points.
    void addBand(const Outline& from, const Outline& to);
    /// The closed solid between two polygons of as many corners.
    void addSolid(const Outline& from, const Outline& to);
    /// Its faces are square to the axes.
    void addBox(const Vec3& low, const Vec3& high);
    /// A ribbon along a path, between two distances to the left of it.
    void addStrip(const Path& path, double fromLeft, double toLeft, double lift);

    bool isEmpty() const { return mesh_.triangles.empty(); }
    /// Leaves the builder empty.
    Mesh take();

private:
    std::uint32_t addVertices(const Outline& points);
    void addQuad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);

    TriangleMesh mesh_;
};

} // namespace simwright::cardeck
