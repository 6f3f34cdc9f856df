#pragma once

#include "core/record/ItemStates.h"
#include "core/record/Trail.h"

#include <QObject>

namespace simwright {

class Selection;
class Stage;

/// A moving body at the cursor.
struct Journey {
    QString name;
    /// Empty if it has no channel of states.
    QString state;
    Travel travel;
    LevelId level = LevelId::Every;

    /// "Fetching · 12.4 m in 18.2 s of motion".
    QString progress() const;
};

/// The journeys of the selected bodies in the run that is shown.
class Journeys : public QObject {
public:
    Journeys(const Stage& stage, const Selection& selection);

    /// None if so many bodies are selected that their paths would hide each other.
    const std::vector<Journey>& selected() const;

private:
    /// Their indices in the catalog, and their tracks.
    std::map<std::size_t, BodyTrack> selectedBodies() const;

    const Stage& stage_;
    const Selection& selection_;
    mutable std::optional<std::vector<Journey>> journeys_;
    mutable std::weak_ptr<const RunRecord> record_;
    mutable std::map<std::size_t, Trail> trails_;
    mutable ItemStates states_;
};

} // namespace simwright
