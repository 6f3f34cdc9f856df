#include "app/workbench/shell/Framing.h"

#include "app/workbench/edit/Picking.h"

namespace simwright {
namespace {

Bounds boundsWhere(const Stage& stage, const PlanLayer& plans,
                   const std::function<bool(const QString&)>& wanted)
{
    Bounds bounds = boundsOf(stage.snapshot(), wanted);
    bounds.add(plans.bounds(wanted));
    return bounds;
}

/// The floor and the sensors of the chosen level. With none chosen, those of all, and the roof.
Bounds buildingBounds(const Stage& stage)
{
    const std::optional<LevelId> chosen = stage.level();
    Bounds bounds;
    for (std::size_t index = 0; index < stage.levels().size(); ++index) {
        const auto level = static_cast<LevelId>(index);
        if (chosen.value_or(level) != level)
            continue;
        for (const Storeys::Tile& tile : stage.storeys().tilesOf(level))
            std::ranges::for_each(tile, [&](const Vec3& corner) { bounds.add(corner); });
    }
    const bool hasFloor = !bounds.isEmpty();
    for (const Shape& shape : stage.snapshot().shapes) {
        if (chosen ? !hasFloor && shape.level == *chosen : shape.level == LevelId::Roof)
            bounds.add(boundsOf(shape));
    }
    for (const SensorMark& sensor : stage.snapshot().sensors) {
        if (isNumbered(sensor.level) && chosen.value_or(sensor.level) == sensor.level)
            bounds.add(sensor.pose.position);
    }
    return bounds;
}

/// Of the solids that are no items, and stand on the floor rather than being it.
Bounds wallBounds(const Snapshot& snapshot)
{
    constexpr double lowestWall = 0.1;
    Bounds walls;
    for (const Shape& shape : snapshot.shapes) {
        if (!shape.item.isEmpty() || !std::holds_alternative<Geometry>(shape.figure))
            continue;
        if (const Bounds bounds = boundsOf(shape); !bounds.isEmpty() && bounds.high.z >= lowestWall)
            walls.add(bounds);
    }
    return walls;
}

} // namespace

Bounds sceneBounds(const Stage& stage, const PlanLayer& plans, Sight sight)
{
    // The plan of all levels is the one place that shows what stands round the building.
    if (stage.level() || sight == Sight::Perspective) {
        if (const Bounds building = buildingBounds(stage); !building.isEmpty())
            return building;
    }
    // A floor, which is no item, may be far larger than what stands on it.
    Bounds items = boundsWhere(stage, plans, [](const QString& item) { return !item.isEmpty(); });
    if (stage.levels().empty())
        items.add(wallBounds(stage.snapshot()));
    return items.size().length() > 0.5 && !items.isEmpty()
               ? items
               : boundsWhere(stage, plans, [](const QString&) { return true; });
}

Bounds selectionBounds(const Workspace& workspace, const PlanLayer& plans)
{
    return boundsWhere(workspace.stage, plans,
                       [&](const QString& item) { return workspace.selection.covers(item); });
}

std::optional<LevelId> busiestLevel(const Stage& stage)
{
    std::vector<int> counts(stage.levels().size());
    for (const SensorMark& sensor : stage.snapshot().sensors) {
        if (isNumbered(sensor.level))
            ++counts[static_cast<std::size_t>(sensor.level)];
    }
    if (counts.empty())
        return std::nullopt;
    return static_cast<LevelId>(std::ranges::max_element(counts) - counts.begin());
}

std::optional<LevelId> levelShowingSelection(const Workspace& workspace, Sight sight)
{
    const Stage& stage = workspace.stage;
    const QStringList& items = workspace.selection.items();
    const QHash<QString, QList<LevelId>> levels = levelsOf(stage.snapshot(), items);
    const Vec3 centre = boundsOf(stage.snapshot(), [&](const QString& item) {
                            return workspace.selection.covers(item);
                        }).centre();
    std::optional<LevelId> wanted;
    for (const QString& item : items) {
        const QList<LevelId> own = levels.value(item);
        if (!own.isEmpty() && isInSight(stage, sight, centre, own))
            return std::nullopt;
        if (!wanted && !own.isEmpty())
            wanted = own.first();
    }
    return wanted;
}

} // namespace simwright
