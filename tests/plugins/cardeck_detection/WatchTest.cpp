#include "cardeck/watch/CheckedDetector.h"
#include "cardeck/watch/PostBank.h"
#include "cardeck/watch/Scorer.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::cardeck;
using namespace std::chrono_literals;

namespace {

using Act = std::function<void(Picture&, std::vector<Finding>&)>;

class Scripted final : public Detector {
public:
    explicit Scripted(Act act) : act_(std::move(act)) {}

    void start(const Site& /*site*/, const Posts& /*posts*/) override {}
    void detect(const Readings& /*readings*/, Picture& picture, std::vector<Finding>& found) override
    {
        act_(picture, found);
    }

private:
    Act act_;
};

/// A lane on a wide lower deck leads to one on a narrow upper deck.
Site twoDecks()
{
    Site site;
    site.decks.add({.id = "low", .floorZ = 1, .outline = {{0, 0, 1}, {50, 0, 1}, {50, 20, 1}, {0, 20, 1}}});
    site.decks.add({.id = "high", .floorZ = 4, .outline = {{0, 0, 4}, {50, 0, 4}, {50, 5, 4}, {0, 5, 4}}});
    site.lanes.add({.id = "first", .path = Path({{0, 10, 1}, {40, 10, 1}}), .width = 3});
    site.lanes.add({.id = "second",
                    .deck = DeckId{1},
                    .endDeck = DeckId{1},
                    .path = Path({{40, 2, 4}, {0, 2, 4}}),
                    .width = 3,
                    .via = {LaneId{0}}});
    return site;
}

SensorInfo sensorAt(const QString& mount, const Vec3& position, double pitchDeg, const ChannelInfo& channel)
{
    return {{},
            "s",
            "any",
            mount,
            {position, Quat::fromRollPitchYaw({0, radians(pitchDeg), 0})},
            {{"other"}, channel}};
}

} // namespace

class WatchTest : public QObject {
    Q_OBJECT

private slots:
    void sensorsAreBoundByMeaningAndPlace()
    {
        const ChannelInfo range{"distance", "mm", Meaning::Range};
        const std::vector<SensorInfo> sensors{
            sensorAt("default", {5, 10.5, 4.5}, 90, range),
            sensorAt("world", {5, 2, 6}, 45, range),
            sensorAt("low", {5, 16, 0}, 0, {"loop", "", Meaning::Presence}),
            sensorAt("low", {5, 10, 1}, 0, range),
            sensorAt("low", {5, 10, 2}, 90, {"speed", "m/s", Meaning::Speed}),
            sensorAt("trolley", {5, 10, 2}, 90, range)};
        const Posts posts = PostBank(twoDecks(), sensors).posts();
        QCOMPARE(posts.size(), 3);
        // It is higher than the upper deck's floor, but beside that deck.
        QCOMPARE(posts.at(0).deck, DeckId{0});
        COMPARE_NEAR(posts.at(0).height, 4.5, 1e-9);
        QCOMPARE(posts.at(0).leadsTo, (std::vector{LaneId{0}, LaneId{1}}));
        QCOMPARE(posts.at(1).over.value().lane, LaneId{1});
        COMPARE_NEAR(posts.at(1).over.value().along, 33, 1e-9);
        COMPARE_NEAR(posts.at(1).height, 2 * std::numbers::sqrt2, 1e-9);
        QVERIFY(posts.at(2).isPresenceOnly && !posts.at(2).over);
    }

    void illegalOutputIsRejectedByName()
    {
        const auto finds = [](Finding finding) -> Act {
            return [=](Picture&, std::vector<Finding>& found) { found.push_back(finding); };
        };
        const auto tracks = [](const std::vector<Track>& list) -> Act {
            return [=](Picture& picture, std::vector<Finding>&) { picture.tracks = list; };
        };
        const std::vector<std::pair<Act, QString>> cases{
            {finds({.post = PostId{1}}), "a finding names post 1"},
            {finds({.end = 2s}), "a finding at p ends in the future"},
            {finds({.length = notSent}), "a finding at p has a measure that is not finite"},
            {tracks({{0}}), "track 0 has a number below 1"},
            {tracks({{3}, {4}, {3}}), "track 3 is listed twice"},
            {tracks({{1, LaneId{2}}}), "track 1 is in a lane that does not exist"},
            {[](Picture& picture, std::vector<Finding>&) { picture.standing.clear(); },
             "its picture must have"}};
        const Site site = twoDecks();
        const Posts posts{Post{"p"}};
        for (const auto& [act, cause] : cases) {
            Scripted scripted(act);
            QString message;
            try {
                CheckedDetector({"mine", "scripted", &scripted}, site, posts)
                    .detect({1s, Phase::Loading, {2.4}});
            } catch (const std::runtime_error& error) {
                message = error.what();
            }
            VERIFY_CONTAINS(message, "strategy mine (scripted): " + cause);
        }
    }

    void eachPassageTakesOneFindingOfAPattern()
    {
        Passages passages(1);
        passages.knowsPost = {true};
        passages.knowsPattern.fill(true);
        passages.tolerance = 300ms;
        passages.ended = {passages.add({{}, 10s, 11s}), passages.add({{}, 20s, 30s, 22s, true}),
                          passages.add({{}, 40s, 41s})};
        passages.add({{}, 99s});
        std::vector<Mistake> mistakes;
        Scorer scorer(passages, [&](const Mistake& mistake) { mistakes.push_back(mistake); });
        scorer.add({Pattern::Length, {}, 10s, 11s}, 12s);
        scorer.add({Pattern::Length, {}, 10s, 11s}, 12s);
        scorer.add({Pattern::Stopped, {}, 10s, 11s}, 12s);
        scorer.add({Pattern::Length, {}, 15s, 16s}, 16s);
        scorer.add({Pattern::Length, {}, 20s, 24s}, 24s);
        scorer.add({Pattern::Stopped, {}, 20s, 25s}, 25s);
        scorer.settle(90s);
        scorer.finish(100s);

        // The last passage had only just begun, so it is no miss.
        const Score& length = scorer.score(Pattern::Length);
        QCOMPARE(length.precision().value(), 0.5);
        QCOMPARE(length.recall().value(), 2.0 / 3);
        QCOMPARE(length.meanLatency().value(), 3);
        QCOMPARE(scorer.score(Pattern::Stopped).precision().value(), 0.5);
        QCOMPARE(scorer.score(Pattern::Stopped).meanLatency().value(), 3);
        QVERIFY(!scorer.score(Pattern::Slow).precision());
        QCOMPARE(std::ranges::count(mistakes, Mistake::Kind::Miss, &Mistake::kind), 3);
        QCOMPARE(std::ranges::count(mistakes, Mistake::Kind::FalseFinding, &Mistake::kind), 3);
    }
};

SIMWRIGHT_SUITE(WatchTest)
#include "WatchTest.moc"
