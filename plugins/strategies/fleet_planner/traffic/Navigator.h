#pragma once

#include "Atlas.h"
#include "Paths.h"

namespace simwright::warehouse::traffic {

/// Chooses the field that each robot follows, and notes whether it gets anywhere.
///
/// That is the atlas's field, until the robot nears a goal that is no landmark, or finds something that stays
/// in its way. Then it gets a field of its own.
class Navigator {
public:
    struct Progress {
        Cost costToGo = 0;
        /// Since it last came nearer than ever before, not counting the steps in which it was held.
        int stalledFor = 0;
        /// How much nearer it has come since it got its goal.
        Cost gained = 0;
    };

    Navigator(const Roads& roads, const MoveRules& rules, const Tuning& tuning, std::size_t robots);

    /// Call it once a step.
    void steer(const Traffic& traffic);

    std::span<const Aim> aims() const { return aims_; }
    const Progress& progressOf(std::size_t robot) const { return courses_[robot].progress; }
    /// The next cells on its cheapest way.
    std::vector<CellId> routeOf(std::size_t robot, const Traveller& traveller, std::size_t mostCells) const;

private:
    enum class Source { Atlas, Approach, Detour };

    struct Course {
        CellId goal = CellId::None;
        SharedField field;
        Source source = Source::Atlas;
        Progress progress;
        /// How much farther it is than it has been.
        Cost setback = 0;
        std::size_t nextDetourIn = 0;
    };

    void measure(Course& course, const Traveller& robot, Spot spot) const;
    void chooseField(Course& course, const Traveller& robot, Spot spot);
    void markObstacles(const Traffic& traffic);
    bool needsDetour(std::size_t robot, const Traveller& traveller) const;
    void takeDetour(Course& course, const Traveller& robot);

    const Roads& roads_;
    MoveRules rules_;
    int horizon_;
    Atlas atlas_;
    std::vector<Course> courses_;
    std::vector<Aim> aims_;
    std::size_t step_ = 0;
    /// Until a robot has been held, robots are taken to pass through their goals.
    bool robotsStop_ = false;

    /// Cells that stay taken, and for how many steps.
    std::vector<std::pair<CellId, int>> obstacles_;
    std::vector<bool> isObstacle_;
    /// Of this step: with tolls on the obstacles, and with the lasting ones closed.
    std::array<std::shared_ptr<const Tolls>, 2> detourTolls_;
    std::size_t detourBytes_ = 0;
    std::ptrdiff_t detourCredit_ = 0;
};

} // namespace simwright::warehouse::traffic
