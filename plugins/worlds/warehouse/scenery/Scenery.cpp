#include "Scenery.h"

#include "Markings.h"
#include "Structure.h"

namespace simwright::warehouse {
namespace {

constexpr std::size_t mostPlacesNamed = 5;

void warnOf(const LayoutCheck& check, const Grid& grid, const Settings& world, Services& services)
{
    const auto warn = [&](const QString& item, const QString& cause) {
        Problem problem = world.problem("floor", cause);
        problem.severity = Severity::Warning;
        if (!item.isEmpty())
            problem.place = item;
        services.warn(problem);
    };
    std::size_t places = 0;
    const auto warnOfPlace = [&](const auto* place) {
        if (++places <= mostPlacesNamed)
            warn(place->item, QStringLiteral("no robot can both reach and leave %1, at %2")
                                  .arg(place->id, grid.nameOf(place->cells.front())));
    };
    for (const Area* area : check.unreachableAreas)
        warnOfPlace(area);
    for (const Shelf* shelf : check.unreachableShelves)
        warnOfPlace(shelf);
    if (places > mostPlacesNamed)
        warn({}, QStringLiteral("in all, %1 shelves and areas are out of reach").arg(places));

    if (const std::size_t blocking = check.blockingParking.size(); blocking > 0)
        warn({}, QStringLiteral("a robot that parks at %1 shuts off a shelf, an area or another robot")
                         .arg(grid.nameOf(check.blockingParking.front())) +
                     (blocking > 1 ? QStringLiteral("; in all, %1 places do").arg(blocking) : QString()));
}

} // namespace

Scenery::Scenery(const Layout& layout, const Settings& world, WorldContext& context)
    : layout_(layout), check_(layout)
{
    for (Body& body : structureOf(layout))
        context.addBody(std::move(body));
    warnOf(check_, layout.grid, world, context.services());
    context.setMetric("layout.unreachable_cells", static_cast<double>(check_.unreachable.size()));
    context.setMetric("layout.dead_end_cells", static_cast<double>(check_.deadEnds.size()));
    context.setMetric("layout.bridge_cells", static_cast<double>(check_.bridges.size()));
    context.setMetric("layout.blocking_parking_cells", static_cast<double>(check_.blockingParking.size()));
}

const Shapes& Scenery::draw() const
{
    if (!shapes_) {
        // Of labels that overlap the first is shown, and a finding matters more than a name.
        shapes_ = marksOf(check_, layout_.grid);
        const Shapes markings = markingsOf(layout_);
        shapes_->insert(shapes_->end(), markings.begin(), markings.end());
    }
    return *shapes_;
}

} // namespace simwright::warehouse
