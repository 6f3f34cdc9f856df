#pragma once

#include "core/scene/Intersect.h"

#include <QVarLengthArray>

struct btDbvt;
struct btDbvtNode;

namespace simwright {

inline bool overlap(const Bounds& a, const Bounds& b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/// Boxes under small numbers, in Bullet's dynamic tree. Moving one costs no rebuild of the others.
class BoundsTree {
public:
    using Keys = QVarLengthArray<std::uint32_t, 64>;

    BoundsTree();
    ~BoundsTree();

    /// Adds the box, or moves it.
    void place(std::uint32_t key, const Bounds& bounds);
    void remove(std::uint32_t key);
    /// Appends the keys of the boxes that overlap `bounds`, in no particular order.
    void collect(const Bounds& bounds, Keys& keys);

private:
    std::unique_ptr<btDbvt> tree_;
    std::vector<btDbvtNode*> leaves_;
    /// Since the tree was last balanced.
    int changes_ = 0;
};

} // namespace simwright
