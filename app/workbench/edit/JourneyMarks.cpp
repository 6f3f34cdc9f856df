#include "app/workbench/edit/JourneyMarks.h"

#include "app/workbench/edit/Marks.h"
#include "app/workbench/style/Theme.h"

namespace simwright {
namespace {

constexpr std::size_t mostCorners = 4000;

std::vector<Vec3> thinned(const std::vector<Vec3>& path, std::size_t most)
{
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i + 1 < path.size(); i += path.size() / most + 1)
        kept.push_back(path[i]);
    kept.push_back(path.back());
    return kept;
}

} // namespace

void addJourneyPaths(Shapes& overlay, const std::vector<Journey>& journeys, std::optional<LevelId> level)
{
    const QColor color = themeColors().selection;
    for (const Journey& journey : journeys) {
        if (isNumbered(journey.level) && level.value_or(journey.level) != journey.level)
            continue;
        const std::vector<Vec3>& path = journey.travel.path;
        if (path.size() > 1) {
            overlay.push_back(
                {polyline(thinned(path, mostCorners / journeys.size()), 2), {}, toColor(color)});
            addDots(overlay, {path.front()}, color, 4);
        }
        // In a crowd the body itself is a speck.
        addDots(overlay, {path.back()}, color, 6);
        overlay.push_back({Label{journey.name + QStringLiteral(" · ") + journey.progress()},
                           {path.back()},
                           toColor(color),
                           {},
                           layers::captions});
    }
}

} // namespace simwright
