#pragma once

#include "app/workbench/model/Selection.h"
#include "app/workbench/view2d/Crowd.h"
#include "core/record/Snapshot.h"

#include <QTransform>

#include <functional>
#include <map>

class QPainter;

namespace simwright {

/// Draws shapes as seen from above, level by level and the highest last. Levels below the chosen one are
/// dimmed.
class ShapePainter {
public:
    /// `toScreen` maps the world's x and y to pixels. `onGround` is called between the floor and all that
    /// stands on it.
    void paint(QPainter& painter, const QTransform& toScreen, const Snapshot& snapshot,
               const Shapes& readings, const Selection& selection, const std::function<void()>& onGround,
               const std::function<void()>& onSolids);
    /// In the order given, and with no solids. A label that would cover an earlier one is left out.
    static void paintMarks(QPainter& painter, const QTransform& toScreen, const Shapes& shapes);

private:
    /// A geometry, and the direction of "up" within it.
    using Key = std::tuple<const void*, std::size_t, std::array<double, 3>, std::array<int, 3>>;
    struct Cached {
        /// Holds a mesh, so that its address is not used again.
        Geometry geometry;
        Footprint footprint;
        Quat tilt;
        /// No other entry ever has the same.
        std::size_t serial = 0;
        bool used = false;
    };

    const Cached& lookUp(const Geometry& geometry, const Quat& rotation);
    void paintCrowd(QPainter& painter, const QTransform& toScreen, const Snapshot& snapshot,
                    const Selection& selection);

    std::map<Key, Cached> cache_;
    std::size_t entriesMade_ = 0;
    std::size_t entriesDropped_ = 0;
    Stamps stamps_;
    bool hasTerrain_ = false;
    Backdrop backdrop_;
};

} // namespace simwright
