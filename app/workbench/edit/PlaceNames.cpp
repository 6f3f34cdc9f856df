#include "app/workbench/edit/PlaceNames.h"

#include "app/workbench/style/Caption.h"
#include "app/workbench/style/Theme.h"

#include <QPainter>

namespace simwright {
namespace {

/// Of the labels of one layer that are in view.
struct Tally {
    int fitting = 0;
    int crowdedOut = 0;

    bool isCrowded() const { return fitting >= 10 && 3 * crowdedOut >= fitting; }
};

} // namespace

void paintPlaceNames(QPainter& painter, const Shapes& shapes, const Selection& selection,
                     const SceneView& view, const QRectF& covered)
{
    std::vector<std::pair<const Shape*, QRectF>> placed;
    QHash<QString, Tally> tallies;
    for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
        const auto* label = std::get_if<Label>(&shape->figure);
        const std::optional<QPointF> pixel = label ? view.project(shape->pose.position) : std::nullopt;
        if (!pixel || label->text.isEmpty() || !QRectF(view.rect()).contains(*pixel))
            continue;
        QRectF box = captionBox(painter, *pixel, label->text);
        box.moveTopLeft((*pixel - QPointF(box.width(), box.height()) / 2).toPoint());
        box.moveLeft(std::max(0.0, std::min(box.left(), view.rect().width() - box.width())));
        if (box.intersects(covered))
            box.moveBottom(covered.top());
        const bool fits =
            std::ranges::none_of(placed, [&](const auto& other) { return other.second.intersects(box); });
        Tally& tally = tallies[shape->layer];
        ++(fits ? tally.fitting : tally.crowdedOut);
        if (fits)
            placed.emplace_back(&*shape, box);
    }
    for (const auto& [shape, box] : placed) {
        const bool isSelected = selection.covers(shape->item);
        if (isSelected || !tallies[shape->layer].isCrowded())
            paintCaption(painter, box, std::get<Label>(shape->figure).text,
                         isSelected ? themeColors().selection : toQColor(shape->color));
    }
}

} // namespace simwright
