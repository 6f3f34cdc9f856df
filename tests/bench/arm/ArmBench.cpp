#include "KdlSolver.h"

#include "armlab/figure/Urdf.h"
#include "tests/support/Files.h"
#include "tests/support/arms/Arms.h"

#include <QCoreApplication>

#include <cstdio>
#include <ctime>

// The default solver beside KDL on the pose tables of real arms, the geometric solver on ever longer chains,
// and all solvers on the same random chains. Times are CPU times.
namespace {

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

constexpr double tableTolerance = 1e-5;

struct Arm {
    const char* table;
    const char* urdf;
    const char* base;
    const char* tip;
};

constexpr std::array<Arm, 8> arms{{
    {"ur5", "ur5", "base_link", "tool0"},
    {"panda", "panda", "panda_link0", "panda_link8"},
    {"iiwa14", "iiwa14", "lbr_iiwa_link_0", "lbr_iiwa_link_7"},
    {"pr2", "pr2", "base_link", "r_wrist_roll_link"},
    {"romeo_left_arm", "romeo", "body", "l_wrist"},
    {"solo12_FL", "solo12", "base_link", "FL_FOOT"},
    {"bullet_humanoid_right_arm", "bullet_humanoid", "torso", "right_lower_arm"},
    {"finger_edu", "finger_edu_description/robots/finger_edu", "base_link", "finger_tip_link"},
}};

/// Means over the targets.
struct Score {
    double percent = 0;
    double microseconds = unlimited;
    double iterations = 0;
    double rotationDeg = 0;
};

Score scoreOf(Solver& solver, const Chain& chain, Request request, const std::vector<Pose>& targets)
{
    if (const QString refusal = solver.prepare(chain, request.aim); !refusal.isEmpty())
        throw std::runtime_error(refusal.toStdString());
    std::vector<Answer> answers;
    answers.reserve(targets.size());
    const std::clock_t start = std::clock();
    for (const Pose& target : targets) {
        request.target = target;
        answers.push_back(solver.solve(request));
    }
    const auto count = static_cast<double>(targets.size());
    Score score{0, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        request.target = targets[i];
        const Verdict verdict = check(chain, request, answers[i]);
        score.percent += verdict.isSolved ? 100 : 0;
        score.iterations += static_cast<double>(answers[i].iterations) / count;
        score.rotationDeg += degrees(verdict.rotation) / count;
    }
    score.percent /= count;
    return score;
}

/// The last seven columns.
std::vector<Pose> posesIn(const QString& file)
{
    std::vector<Pose> poses;
    for (const QByteArray& line : contentsOf(file).trimmed().split('\n').sliced(1)) {
        const QByteArrayList cells = line.split(',').last(7);
        const auto at = [&](int column) { return cells[column].toDouble(); };
        poses.push_back({{at(0), at(1), at(2)}, normalized({at(6), at(3), at(4), at(5)})});
    }
    return poses;
}

/// Poses that no table holds, to show that the table's figure is no luck.
std::vector<Pose> randomPoses(const Chain& chain, std::size_t count)
{
    Random random(1, "poses");
    std::vector<Pose> poses;
    JointValues values(chain.variables.size());
    while (poses.size() < count) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Variable& variable = chain.variables[i];
            values[i].amount = std::isfinite(variable.upper - variable.lower)
                                   ? random.uniform(variable.lower, variable.upper)
                                   : random.uniform(-pi, pi);
        }
        poses.push_back(chain.tipPose(values));
    }
    return poses;
}

bool measureArm(const Arm& arm)
{
    const Figure figure = readUrdf(dataPath(QString("arms/%1.urdf").arg(arm.urdf))).figure;
    const Chain chain =
        chainBetween(figure, findLink(figure, arm.base).value(), findLink(figure, arm.tip).value());
    const std::vector<Pose> targets = posesIn(dataPath(QString("arms/%1_fk.csv").arg(arm.table)));
    const JointValues start = valuesOf(chain, midRangePosture(figure));
    const Request request{.aim = Aim::FullPose, .start = start, .tolerance = tableTolerance};

    // By turns, and the quickest of seven for each, since other work on the machine slows even CPU time.
    Score ours;
    Score peer;
    const auto solver = makeSolver("lm_solver");
    for (int round = 0; round < 7; ++round) {
        ours = std::ranges::min(ours, scoreOf(*solver, chain, request, targets), {}, &Score::microseconds);
        if (const auto kdl = makeKdlSolver(tableTolerance))
            peer = std::ranges::min(peer, scoreOf(*kdl, chain, request, targets), {}, &Score::microseconds);
    }
    std::printf("%-26s %6.1f%% %6.2f us %5.1f steps   %7.3f%%   ", arm.table, ours.percent, ours.microseconds,
                ours.iterations, scoreOf(*solver, chain, request, randomPoses(chain, 50000)).percent);
    if (std::isinf(peer.microseconds))
        std::printf("not installed\n");
    else
        std::printf("%5.1f%% %7.1f us   %5.1f\n", peer.percent, peer.microseconds,
                    peer.microseconds / ours.microseconds);
    return ours.percent >= 99.9;
}

bool measureArms()
{
    if (dataPath("arms").isEmpty()) {
        std::printf("The pose tables are absent: set SIMWRIGHT_DATA\n");
        return true;
    }
    std::printf("%-26s %-31s %-10s %-19s %s\n", "Pose table", "Default solver (target 99.9%)", "50k others",
                "KDL LMA", "Times (target 10)");
    return std::ranges::count_if(arms, measureArm) == std::ssize(arms);
}

std::vector<Pose> targetsWithin(double radius, std::size_t count, Random& random)
{
    std::vector<Pose> targets(count);
    for (Pose& target : targets) {
        target.position = randomDirection(false, random);
        target.position = target.position * (radius * std::cbrt(random.uniform()));
    }
    return targets;
}

bool measureLongChains()
{
    std::printf("\nGeometric solver, rigid rule, ball joints (target: a steady time a joint)\n");
    bool areSolved = true;
    for (std::size_t links = 10; links <= 1000000; links *= 10) {
        Random random(1, "long");
        const Chain chain =
            chainBetween(figureThrough(randomPoints(links, false, random), false), 0, links + 1);
        const JointValues start(chain.variables.size());
        const auto size = static_cast<double>(links);
        const Score score = scoreOf(*makeSolver("geometric_solver", {{"rule", "rigid"}}), chain,
                                    {.start = start}, targetsWithin(0.5 * size, 3000000 / links, random));
        std::printf("%8zu joints %12.1f us %6.0f ns a joint %6.1f%% solved\n", links, score.microseconds,
                    1e3 * score.microseconds / size, score.percent);
        areSolved = areSolved && score.percent == 100;
    }
    return areSolved;
}

void measureAllSolvers()
{
    std::printf("\nA bent chain of 10 ball joints, 500 targets within reach\n");
    Random random(1, "all");
    const Chain chain = chainBetween(figureThrough(randomPoints(10, false, random), false), 0, 11);
    const JointValues start(chain.variables.size());
    const std::vector<Pose> targets = targetsWithin(8, 500, random);
    for (const char* name :
         {"geometric", "lm", "dls", "fabrik", "ccd", "jacobian", "dh", "genetic", "neural", "adaptive"}) {
        const Score score = scoreOf(*makeSolver(name + QString("_solver")), chain, {.start = start}, targets);
        std::printf("%-10s %6.1f%% solved %9.1f us %7.1f iterations %5.0f degrees\n", name, score.percent,
                    score.microseconds, score.iterations, score.rotationDeg);
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const bool areArmsSolved = measureArms();
    const bool areChainsSolved = measureLongChains();
    measureAllSolvers();
    return areArmsSolved && areChainsSolved ? 0 : 1;
}
