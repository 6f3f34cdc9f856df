#include "core/analysis/Comparison.h"
#include "tests/support/Suite.h"

using namespace simwright;

namespace {

/// "id:real=sim" for each pair.
QString suggested(std::vector<ChannelInfo> realChannels, std::vector<ChannelInfo> simChannels)
{
    SignalStore real;
    SignalStore sim;
    real.addStream(std::move(realChannels));
    sim.addStream(std::move(simChannels));
    QStringList pairs;
    for (const ChannelPair& pair : suggestPairs(real, sim))
        pairs.append(pair.id + ':' + pair.real + '=' + pair.sim);
    return pairs.join(' ');
}

ChannelInfo range(const QString& name)
{
    return {name, "m", Meaning::Range};
}

} // namespace

class SuggestionTest : public QObject {
    Q_OBJECT

private slots:
    void goesByWordsSynonymsAndNumbers()
    {
        QCOMPARE(suggested({{"rearDist", "cm"}, {"front_distance_mm", "mm"}, {"battery", "V"}},
                           {range("front.range"), range("rear.range")}),
                 "rearDist:rearDist=rear.range front_distance_mm:front_distance_mm=front.range");
        QCOMPARE(suggested({{"dist2", "cm"}, {"dist3", "cm"}}, {range("s1.range"), range("s2.range")}),
                 "dist2:dist2=s2.range");
    }

    void putsIdenticalNamesFirst()
    {
        QCOMPARE(
            suggested({{"distance", "m"}, {"a.range.true", "m"}}, {range("a.range"), range("a.range.true")}),
            "a_range_true:a.range.true=a.range.true distance:distance=a.range");
    }

    void pairsAnOnlyChoiceWhateverItsName()
    {
        const std::vector<ChannelInfo> run{range("s1.range"), range("s1.range.true"), {"s1.pose", "m"}};
        QCOMPARE(suggested({{"value"}}, run), "value:value=s1.range");
        QCOMPARE(suggested({{"strength"}, {"echo", "mm"}}, run), "echo:echo=s1.range");
        QCOMPARE(suggested({{"a"}, {"b"}}, run), "");
    }

    void needsUnitsWidthsAndMeaningsThatFit()
    {
        QCOMPARE(suggested({{"range", "V"}}, {range("range")}), "");
        QCOMPARE(suggested({{.name = "range", .width = 3}}, {range("range")}), "");
        QCOMPARE(suggested({{"odom", "m", Meaning::PlanarPose, 3},
                            {"laser", "m", Meaning::Scan, 180, {}, 0, {0, 0.02}}},
                           {{"l.scan", "m", Meaning::Scan, 360, {}, 0, {0, 0.01}}, range("u.range")}),
                 "laser:laser=l.scan");
    }

    void makesValidAndDistinctIds()
    {
        const std::vector<ChannelInfo> channels{{"/a b"}, {"a.b"}, {"°"}};
        QCOMPARE(suggested(channels, channels), "a_b:/a b=/a b a_b_2:a.b=a.b pair:°=°");
    }
};

SIMWRIGHT_SUITE(SuggestionTest)
#include "SuggestionTest.moc"
