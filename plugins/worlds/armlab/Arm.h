#pragma once

#include <armlab/motion/Pursuit.h>
#include <armlab/results/JointRecords.h>
#include <armlab/results/Score.h>
#include <armlab/results/Sketches.h>
#include <armlab/targets/Routes.h>

namespace simwright::armlab {

/// What all the arms of a run share.
struct Bench {
    const Settings& settings;
    const Model& model;
    WorldContext& context;
    SolutionsTable& solutions;
    std::vector<Body> obstacles;
    /// Where the figure starts, and where the rows of a table are solved from.
    Posture start;
    Posture midRange;
    bool measuresClearance = false;
    std::size_t armCount = 1;
};

/// One solver with its own copy of the figure.
class Arm {
public:
    /// Without a strategy, the figure stands still. `shift` is from the first copy to this one.
    Arm(const Bench& bench, const Bound<Solver>& solver, std::size_t index, const Vec3& shift);
    Arm(const Arm&) = delete;
    Arm& operator=(const Arm&) = delete;

    Puppet& puppet() { return puppet_; }
    const Puppet& puppet() const { return puppet_; }

    /// It stops where it is, and goes on from there with the new task.
    void setTask(const Hierarchy& hierarchy, Aim aim);
    /// Before the run: it goes to the target at once, or else shows where it will go.
    void foresee(const Pose& target, bool goesThere);

    void pursue(const Pose& target, Time now, Time length);

    /// The three stages of one target of a route. `plan` returns how many steps the solver has to show.
    std::size_t plan(const Route& route, std::size_t index, bool isApproach, bool showsSteps);
    void setOff(const Route& route, Time from, Time duration);
    void arrive(const Route& route, Time now);

    /// True if it looks different now.
    bool advance(Time from, Time to, const Route* route);
    /// `step` is the stage of the solver's construction to show. `captionAt` is in the figure's own place.
    Shapes draw(std::optional<std::size_t> step, const Vec3& captionAt, bool isAfterPoint) const;
    void finish();

private:
    struct Plan {
        Solution solution;
        Move move;
        std::size_t index = 0;
        /// It brings the figure to the route, and is no part of the comparison.
        bool isApproach = false;
    };

    LinkIndex effector() const;
    Vec3 tip() const { return puppet_.poses()[effector()].position; }
    QString item() const { return "strategies." + id_; }
    void conclude(const Solution& solution, Time now);
    void noteEffector(Time now);
    void measureRoom(Time now);
    Shapes roomMarks() const;

    const Bench& bench_;
    const Model& model_;
    QString id_;
    bool isFirst_;
    Color color_;
    Copy copy_;
    Puppet puppet_;
    Clearances clearances_;
    Reacher reacher_;
    Pursuit pursuit_;
    Score score_;
    PoseChannels poseChannels_;
    Trail trail_;

    Hierarchy hierarchy_;
    QString refusal_;
    bool wasRefused_ = false;
    std::optional<Plan> plan_;
    std::optional<Posture> foreseen_;
    /// The end that served last.
    LinkIndex served_ = noLink;
    Vec3 target_;
    Room room_;
    qint64 outcomes_ = 0;
    QString scoreCaption_;
    QString missCaption_;
    bool isStale_ = true;
};

} // namespace simwright::armlab
