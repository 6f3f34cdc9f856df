#pragma once

#include "cardeck/site/Layout.h"

#include <simwright/Edit.h>

namespace simwright::cardeck {

/// One use of a tool.
struct Stroke {
    const ToolInput& input;
    const Settings& world;
    const Layout& layout;
    /// The input's points, without those that repeat the one before.
    std::vector<Vec3> points;

    /// The deck in view. The site must have one.
    DeckId deckId() const;
    const Deck& deck() const { return layout.site.decks[deckId()]; }
    /// The lane or ramp under the first point, or null.
    const Lane* lane() const;

    /// Adds an object whose id is made from its type.
    Change add(QJsonObject object) const;
    Change addOnDeck(QJsonObject object) const;
};

/// [x, y].
QJsonArray inPlan(const Vec3& point);
QJsonArray inPlan(const std::vector<Vec3>& points);

} // namespace simwright::cardeck
