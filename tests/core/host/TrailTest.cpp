#include "core/record/Trail.h"

#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;

class TrailTest : public QObject {
    Q_OBJECT

private slots:
    // A walker takes a second to wait, turn, or go a metre, and shares its stream with one that stands still.
    void countsWhatARandomWalkerDidInAnyOrderOfAsking()
    {
        constexpr int seconds = 300;
        const RunRecord record;
        const std::shared_ptr<Stream> poses = record.newStream(2 * poseWidth);
        Random random(1, "walker");
        Pose pose;
        std::vector<double> metres{0};
        std::vector<double> busy{0};
        for (int second = 0; second <= seconds; ++second) {
            std::vector<double> row(2 * std::size_t{poseWidth});
            std::ranges::copy(numbersOf({{7, 7, 0}}), row.begin());
            std::ranges::copy(numbersOf(pose), row.begin() + poseWidth);
            poses->append(std::chrono::seconds(second), row);
            const double choice = random.uniform();
            const bool goes = choice < 0.5;
            const bool turns = choice > 0.75;
            pose = goes ? pose * Pose{{1, 0, 0}} : (turns ? pose * Pose{{}, Quat::fromYaw(pi / 2)} : pose);
            metres.push_back(metres.back() + (goes ? 1 : 0));
            busy.push_back(busy.back() + (goes || turns ? 1 : 0));
        }

        Trail trail({.poses = poses, .slot = 1});
        for (int question = 0; question < 200; ++question) {
            const double time = random.uniform() * seconds;
            const auto whole = static_cast<std::size_t>(time);
            const auto expected = [&](const std::vector<double>& sums) {
                return std::lerp(sums[whole], sums[whole + 1], time - std::floor(time));
            };
            const Travel travel = trail.upTo(fromSeconds(time));
            double drawn = 0;
            for (std::size_t i = 1; i < travel.path.size(); ++i)
                drawn += (travel.path[i] - travel.path[i - 1]).length();
            QVERIFY(std::abs(travel.distance - expected(metres)) < 1e-6);
            QVERIFY(std::abs(drawn - expected(metres)) < 1e-6);
            QVERIFY(std::abs(toSeconds(travel.timeMoving) - expected(busy)) < 1e-6);
        }
        QCOMPARE(Trail({.poses = poses}).upTo(fromSeconds(seconds)).path.size(), 1U);
    }
};

SIMWRIGHT_SUITE(TrailTest)
#include "TrailTest.moc"
