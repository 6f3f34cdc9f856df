#pragma once

#include <simwright/warehouse/Planner.h>

namespace simwright::warehouse {

/// Holds a planner to the rules. A step costs time in proportion to the robots, whatever the size of the map.
class PlanCheck {
public:
    /// The grid must outlive it. `names` are the robots', by RobotId.
    PlanCheck(const Grid& grid, const MoveRules& rules, Bound<Planner> planner, QStringList names);

    /// Gives each robot the cell and heading that its action leads to; a four-way move also turns it that
    /// way. An illegal step goes to Bound::reject, and changes nothing.
    void apply(std::span<Traveller> robots, std::span<const Action> actions,
               std::span<const CellId> blocked = {});

private:
    struct Place {
        CellId cell = CellId::None;
        Heading heading = Heading::East;
    };

    /// A mark counts only in the step whose number it bears, so none is ever cleared.
    struct Marks {
        std::uint32_t blockedIn = 0;
        std::uint32_t claimedIn = 0;
        RobotId claimant = RobotId::None;
    };

    Place placeAfter(std::size_t robot, const Traveller& traveller, Action action) const;
    CellId cellAfter(std::size_t robot, CellId from, Heading move) const;
    void claim(std::size_t robot, CellId cell);
    RobotId claimantOf(CellId cell) const;
    void checkSwaps(std::span<const Traveller> robots) const;
    void checkRings(std::span<const Traveller> robots) const;
    const QString& nameOf(std::size_t robot) const { return names_.at(static_cast<qsizetype>(robot)); }

    const Grid& grid_;
    MoveRules rules_;
    Bound<Planner> planner_;
    QStringList names_;
    std::uint32_t step_ = 0;
    std::vector<Marks> marks_;
    std::vector<Place> next_;
};

} // namespace simwright::warehouse
