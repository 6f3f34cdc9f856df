#pragma once

#include "Arm.h"

#include <armlab/results/RealArm.h>

#include <deque>

namespace simwright::armlab {

/// The keys that are not those of the figure or of the routes.
Schema labProperties();
std::vector<ItemType> labCommands();

/// Sends every solver's copy of the figure along the same route.
class ArmlabWorld final : public World {
public:
    ArmlabWorld(const Settings& settings, WorldContext& context);

    Time step(Time now, Time limit) override;
    Motion motionOf(BodyId body, Time time) const override;
    void command(const QString& type, const Settings& arguments) override;
    Shapes draw() const override;
    void finish() override;

private:
    /// The way to one target: first the solvers' steps are shown, then the figures move.
    struct Leg {
        Time from;
        Time movesFrom;
        Time until;
    };

    Pose dataFrame(const Posture& posture) const;
    void addArms();
    void assignTasks();
    void follow(Route& route);
    void setBase(const Settings& arguments);
    void moveTarget(const Settings& arguments);
    bool isPursuing() const { return route_ && route_->kind == RouteKind::Point && !showsSteps_; }
    void beginLeg(Time now, Time limit);
    void endLeg(Time now);
    std::optional<std::size_t> shownStepAt(Time time) const;

    Settings settings_;
    WorldContext& context_;
    Model model_;
    Hierarchy hierarchy_;
    /// What named the effectors last, which a new root may turn into other links.
    Settings tipChoice_;
    SolutionsTable solutions_;
    Bench bench_;
    std::vector<Route> routes_;
    Route* route_;
    std::optional<RealArm> realArm_;
    std::deque<Arm> arms_;
    std::vector<Vec3> captionPlaces_;
    /// For the copies that stand apart from the first.
    Shapes obstacleLooks_;

    bool showsSteps_;
    ControlId stepsSwitch_;
    std::size_t nextTarget_ = 0;
    std::optional<Leg> leg_;
    std::optional<std::size_t> shownStep_;
    Time drawnAt_{};
};

} // namespace simwright::armlab
