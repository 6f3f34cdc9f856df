#pragma once

#include <warehouse/layout/LayoutCheck.h>

namespace simwright::warehouse {

/// All that stands still in a warehouse.
class Scenery {
public:
    /// Adds the floor, walls and shelves as bodies, checks the layout, and warns of what will stop work.
    /// The layout must outlive it.
    Scenery(const Layout& layout, const Settings& world, WorldContext& context);

    /// Floor markings, labels and the marks of the layout check. Made at the first call, and cheap to copy.
    const Shapes& draw() const;

private:
    const Layout& layout_;
    LayoutCheck check_;
    mutable std::optional<Shapes> shapes_;
};

} // namespace simwright::warehouse
