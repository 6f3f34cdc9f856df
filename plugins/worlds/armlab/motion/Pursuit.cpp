#include "Pursuit.h"

#include <armlab/kinematics/Kinematics.h>

#include <algorithm>

namespace simwright::armlab {
namespace {

using namespace std::chrono_literals;

constexpr double lagSeconds = 0.05;
/// A target counts as at rest after this long.
constexpr Time restTime = 400ms;
constexpr Time choiceInterval = 200ms;
constexpr Time shortestDetour = 500ms;

// These are in sizes of the figure.
constexpr double glideSpeed = 1.2;
constexpr double arrivedWithin = 1e-4;
constexpr double jump = 0.25;
constexpr double clearlyNearer = 0.01;

double angleBetween(const Pose& a, const Pose& b)
{
    return rotationVector(a.rotation * b.rotation.inverse()).length();
}

double distanceBetween(const Pose& a, const Pose& b)
{
    return (a.position - b.position).length();
}

} // namespace

Pursuit::Pursuit(const Model& model, Reacher& reacher, Puppet& puppet, Clearances& clearances,
                 double jointSpeed, bool takesDetours)
    : model_(model),
      reacher_(reacher),
      puppet_(puppet),
      clearances_(clearances),
      jointSpeed_(jointSpeed),
      takesDetours_(takesDetours)
{
}

bool Pursuit::isNearer(const Verdict& a, const Verdict& b) const
{
    const auto residual = [&](const Verdict& v) { return v.positionError / model_.size + v.rotationError; };
    return !b.isSolved && a.isWithinLimits && (a.isSolved || residual(a) < residual(b) - clearlyNearer);
}

bool Pursuit::isBlocked(const Move& move)
{
    constexpr int steps = 48;
    const auto hits = [&](int step) {
        return clearances_.hitsObstacle(reacher_.chain(),
                                        linkPoses(model_.figure, move.at(static_cast<double>(step) / steps)));
    };
    bool wasClear = false;
    for (int step = 0; step <= steps; ++step) {
        const bool isClear = !hits(step);
        if (wasClear && !isClear)
            return true;
        wasClear = isClear;
    }
    return false;
}

Posture Pursuit::foresee(const Pose& target)
{
    constexpr std::size_t mostLinksStepped = 1000;
    const Posture& start = puppet_.posture();
    const Solution direct = reacher_.solveBest(start, target, {.isDragged = true});
    reacher_.serveWith(direct.effector);
    const Pose from = effectorPose();
    const int steps = model_.figure.links.size() <= mostLinksStepped ? 24 : 0;
    Solution tracked = direct;
    for (int step = 1; step <= steps; ++step) {
        const Pose aim = simwright::interpolate(from, target, static_cast<double>(step) / steps);
        tracked = reacher_.solve(step == 1 ? start : tracked.posture, aim, {true, true});
    }
    for (int step = 0; step < steps / 2 && !tracked.verdict.isSolved; ++step)
        tracked = reacher_.solve(tracked.posture, target, {true, true});
    return isNearer(direct.verdict, tracked.verdict) ? direct.posture : tracked.posture;
}

/// With `mustBeNearer`, the end that serves keeps its place unless another clearly gets nearer.
void Pursuit::chooseEnd(Time now, bool mustBeNearer)
{
    choseAt_ = now;
    if (!reacher_.hasChoice())
        return;
    const Manner manner{.isDragged = true};
    const Solution best = reacher_.solveBest(puppet_.posture(), *target_, manner);
    if (best.effector == reacher_.chain().effector ||
        (mustBeNearer &&
         !isNearer(best.verdict, reacher_.solve(puppet_.posture(), *target_, manner).verdict)))
        return;
    reacher_.serveWith(best.effector);
    lead_ = aim_ = effectorPose();
}

void Pursuit::retarget(const Pose& target, Time now)
{
    const bool isJump = !target_ || distanceBetween(target, *target_) > jump * model_.size;
    if (!target_ || puppet_.isUnderWay())
        lead_ = aim_ = effectorPose();
    target_ = target;
    movedAt_ = now;
    phase_ = Phase::Tracking;
    if (isJump)
        chooseEnd(now, false);
}

void Pursuit::glide(double seconds)
{
    const Pose& target = *target_;
    if (reacher_.aim() == Aim::Position)
        lead_.rotation = aim_.rotation = target.rotation;
    const double pull = 1 - std::exp(-seconds / lagSeconds);
    // Beyond the figure's reach there is no need to go slowly.
    const double speed = glideSpeed * model_.size + 5 * distanceBetween(aim_, effectorPose());
    const auto shareOf = [&](double step, double whole) { return whole * pull > step ? step / whole : pull; };
    lead_ = {lead_.position + (target.position - lead_.position) *
                                  shareOf(speed * seconds, distanceBetween(lead_, target)),
             normalized(simwright::interpolate(
                            lead_, target, shareOf(jointSpeed_ / 2 * seconds, angleBetween(lead_, target)))
                            .rotation)};
    aim_ = simwright::interpolate(aim_, lead_, pull);
    aim_.rotation = normalized(aim_.rotation);
    const auto isThere = [&](const Pose& pose) {
        return distanceBetween(pose, target) / model_.size < arrivedWithin &&
               angleBetween(pose, target) < arrivedWithin;
    };
    if (isThere(aim_) && isThere(lead_))
        lead_ = aim_ = target;
}

Stride Pursuit::track(Time now, Time length)
{
    if (!last_.verdict.isSolved && now - choseAt_ >= choiceInterval)
        chooseEnd(now, true);
    const Pose aimBefore = aim_;
    glide(toSeconds(length));
    Solution solution = reacher_.solve(puppet_.posture(), aim_, {true, true});

    Move move(model_.figure, puppet_.posture(), solution.posture, solution.root);
    const double allowed = jointSpeed_ * toSeconds(length);
    const double turn = move.largestTurn(model_.size / 2);
    const double share = turn > allowed ? allowed / turn : 1;
    if (share < 1)
        move = Move(model_.figure, puppet_.posture(), move.at(share), solution.root);
    puppet_.start(move, now, length, false);

    const auto residual = [](const Verdict& v) { return v.positionError + v.rotationError; };
    const bool gains = residual(solution.verdict) < residual(last_.verdict) - 1e-7 * model_.size;
    if (aim_ == *target_ && share == 1 && (solution.verdict.isSolved || (aimBefore == aim_ && !gains)))
        phase_ = Phase::Arrived;
    last_ = solution;
    return {std::move(solution), std::move(move), last_.verdict.rotation * share,
            std::pair(aimBefore.position, aim_.position)};
}

Stride Pursuit::conclude(Time now)
{
    phase_ = Phase::Done;
    if (!last_.verdict.isSolved && takesDetours_) {
        Solution fresh = reacher_.solveBest(puppet_.posture(), *target_, {});
        Move move(model_.figure, puppet_.posture(), fresh.posture, fresh.root);
        if (isNearer(fresh.verdict, last_.verdict) && !isBlocked(move)) {
            reacher_.serveWith(fresh.effector);
            // An eased move peaks at just under twice its mean speed.
            const Time duration = fromSeconds(2 * move.largestTurn(model_.size / 2) / jointSpeed_);
            puppet_.start(move, now, std::max(shortestDetour, duration), true);
            last_ = std::move(fresh);
            return {last_, std::move(move), last_.verdict.rotation, {}, last_};
        }
    }
    return {.outcome = last_};
}

Stride Pursuit::follow(const Pose& target, Time now, Time length)
{
    if (target != target_)
        retarget(target, now);
    if (phase_ == Phase::Tracking)
        return track(now, length);
    return phase_ == Phase::Arrived && now - movedAt_ >= restTime ? conclude(now) : Stride{};
}

} // namespace simwright::armlab
