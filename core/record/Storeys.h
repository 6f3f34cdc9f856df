#pragma once

#include "core/record/RunRecord.h"

namespace simwright {

constexpr bool isNumbered(LevelId level)
{
    return level < LevelId::Roof;
}

/// A world's levels, and what their floors and the roof hide from above.
class Storeys {
public:
    /// A triangle as seen from above. Its z is that of the surface.
    using Tile = std::array<Vec3, 3>;

    explicit Storeys(const Catalog& catalog);

    const std::vector<Level>& levels() const { return levels_; }
    /// A level's number, Every or Roof. In a world without levels it is always Every.
    LevelId resolve(LevelId level, double z) const;
    /// The level faces of its standing bodies at its floor's height; or those of the roof.
    const std::vector<Tile>& tilesOf(LevelId level) const;
    /// Whether something on `level` lies under the floor of a higher one, up to `top`, which may be Roof.
    bool isCovered(const Vec3& point, LevelId level, LevelId top) const;

private:
    void addTiles(const Geometry& geometry, const Pose& pose, LevelId level);

    std::vector<Level> levels_;
    /// For each level and then the roof, the largest first.
    std::vector<std::vector<Tile>> tiles_;
};

} // namespace simwright
