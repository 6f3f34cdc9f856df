#include "Stroke.h"

#include "cardeck/site/Ways.h"

namespace simwright::cardeck {

DeckId Stroke::deckId() const
{
    // Decks may lie side by side at one height.
    const auto remoteness = [&](DeckId id) {
        const Deck& deck = layout.site.decks[id];
        return std::pair(std::abs(deck.floorZ - points.front().z), !isInside(deck.outline, points.front()));
    };
    return std::ranges::min(layout.site.decks.ids(), {}, remoteness);
}

const Lane* Stroke::lane() const
{
    const auto& lanes = layout.site.lanes;
    if (const auto picked = std::ranges::find(lanes, input.item, &Lane::item); picked != lanes.end())
        return &*picked;
    const DeckId inView = deckId();
    const auto under = std::ranges::find_if(lanes, [&](const Lane& lane) {
        const Path::Place place = lane.path.placeOf(points.front());
        return (lane.deck == inView || lane.endDeck == inView) && std::abs(place.left) <= lane.width / 2 &&
               place.along >= 0 && place.along <= lane.path.length();
    });
    return under == lanes.end() ? nullptr : &*under;
}

Change Stroke::add(QJsonObject object) const
{
    const QString id = input.freshId(object["type"].toString());
    object.insert("id", id);
    return {"world.objects." + id, object};
}

Change Stroke::addOnDeck(QJsonObject object) const
{
    object.insert("deck", deck().id);
    return add(std::move(object));
}

QJsonArray inPlan(const Vec3& point)
{
    QJsonArray numbers = toJson(point);
    numbers.removeLast();
    return numbers;
}

QJsonArray inPlan(const std::vector<Vec3>& points)
{
    QJsonArray list;
    for (const Vec3& point : points)
        list.append(inPlan(point));
    return list;
}

} // namespace simwright::cardeck
