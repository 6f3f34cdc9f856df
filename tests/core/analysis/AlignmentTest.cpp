#include "Synthetic.h"
#include "tests/support/Suite.h"

#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

using Wave = std::function<double(double)>;
const ChannelInfo metres{"v", "m"};

/// Straight lines between random values, for times from 0 to `length`.
Wave throughKnots(double spacing, double length, const std::function<double(double previous)>& next)
{
    std::vector<double> knots{0};
    while (static_cast<double>(knots.size()) < length / spacing + 2)
        knots.push_back(next(knots.back()));
    return [=](double t) {
        const auto knot = static_cast<std::size_t>(t / spacing);
        return std::lerp(knots.at(knot), knots.at(knot + 1), t / spacing - std::floor(t / spacing));
    };
}

Wave waveOf(const QString& kind, Random& random, double length = 300)
{
    if (kind == "walk")
        return throughKnots(0.1, length, [&](double previous) { return random.normal(previous, 0.1); });
    if (kind == "white")
        return throughKnots(0.1, length, [&](double) { return random.normal(); });
    if (kind == "spikes")
        return throughKnots(0.1, length, [&](double) { return random.chance(0.02) ? 2 : 0; });
    if (kind == "pulses") {
        return throughKnots(0.1, length, [&](double previous) {
            return random.chance(previous > 0 ? 0.05 : 0.015) ? 1.5 - previous : previous;
        });
    }
    const double pace = kind == "smooth" ? 0.4 : 1.5;
    const double phase = random.uniform(0, 2 * pi);
    return [=](double t) {
        return std::sin(0.31 * pace * t + phase) + 0.7 * std::sin(0.73 * pace * t) +
               0.5 * std::sin(1.93 * pace * t + 2 * phase);
    };
}

struct AligningBench : Bench {
    AligningBench() { request.alignment = Alignment::Signal; }
    double offsetError(Time expected) const { return toSeconds(run().offset - expected); }
};

} // namespace

class AlignmentTest : public QObject {
    Q_OBJECT

private slots:
    void findsFortySecondsBetweenNoisyCopies_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"smooth", "sines", "walk", "pulses", "spikes", "white"})
            QTest::newRow(kind) << kind;
    }

    void findsFortySecondsBetweenNoisyCopies()
    {
        QFETCH(QString, kind);
        Random random(1, kind);
        for (int trial = 0; trial < 12; ++trial) {
            const Wave wave = waveOf(kind, random);
            // The real log covers the same 100 s of the signal, or starts 40 s earlier or later.
            const int lead = 40 * (trial % 3 - 1);
            AligningBench bench;
            addSeries(bench.real, metres, {10, 1000, (lead - 40) * 1s},
                      [&](double t) { return random.normal(wave(t + 50 + lead), 0.05); });
            addSeries(bench.sim, metres, {10, 1000},
                      [&](double t) { return random.normal(wave(t + 50), 0.05); });
            COMPARE_NEAR(bench.offsetError(40s), 0, 0.1);
            QCOMPARE(bench.warnings(), "");
        }
    }

    void survivesARoughLogOnAnotherClock()
    {
        Random random(2, "rough");
        for (const char* kind : {"sines", "walk", "pulses"}) {
            const Wave wave = waveOf(kind, random);
            AligningBench bench;
            addSeries(bench.real, metres, {17, 2000, unixStart}, [&](double t) {
                if (random.chance(0.1))
                    return random.chance(0.5) ? noReturn : 65535;
                return random.normal(5 + 1.3 * wave(t + 61.23), 0.05);
            });
            addSeries(bench.sim, metres, {10, 1500}, wave);
            COMPARE_NEAR(bench.offsetError(61230ms - unixStart), 0, 0.06);
        }
    }

    void findsAShortLogWithinALongOne()
    {
        Random random(3, "long");
        const Wave wave = waveOf("walk", random, 4000);
        AligningBench bench;
        addSeries(bench.real, metres, {50, 200'000}, [&](double t) { return random.normal(wave(t), 0.02); });
        addSeries(bench.sim, metres, {50, 3000}, [&](double t) { return wave(t + 2345.678); });
        COMPARE_NEAR(bench.offsetError(-2345678ms), 0, 0.02);
    }

    void ignoresSamplesFromBeforeTheClockWasSet()
    {
        Random random(4, "unset");
        const Wave wave = waveOf("walk", random);
        AligningBench bench;
        const auto real = bench.real.addStream({metres});
        for (int i = 0; i < 1000; ++i)
            real->append(i * 100ms + (i < 5 ? 0s : unixStart), std::array{wave(i * 0.1)});
        addSeries(bench.sim, metres, {10, 1000}, wave);
        QCOMPARE(bench.run().offset, -unixStart);
    }

    void alignsByWhenThereIsAReturn()
    {
        Random random(5, "returns");
        const Wave wave = waveOf("pulses", random);
        const auto reading = [&](double t) { return wave(t) > 1 ? random.normal(2, 0.01) : noReturn; };
        AligningBench bench;
        addSeries(bench.real, metres, {10, 1500}, [&](double t) { return reading(t + 40); });
        addSeries(bench.sim, metres, {10, 1500}, reading);
        COMPARE_NEAR(bench.offsetError(40s), 0, 0.1);
    }

    void alignsAnglesThatWrapDifferently()
    {
        Random random(6, "angles");
        const Wave wave = waveOf("walk", random);
        AligningBench bench;
        addSeries(bench.real, {"v", "deg"}, {10, 1000},
                  [&](double t) { return degrees(wrapAngle(wave(t + 40)) + 2 * pi); });
        addSeries(bench.sim, {"v", "rad"}, {10, 1000},
                  [&](double t) { return wrapAngle(wave(t) - pi) + pi; });
        COMPARE_NEAR(bench.offsetError(40s), 0, 0.1);
    }

    void prefersTheLargestOverlapOfAPeriodicSignalAndWarns()
    {
        Random random(7, "periodic");
        for (int trial = 0; trial < 10; ++trial) {
            const auto wave = [&](double t) { return random.normal(std::sin(t), 0.05); };
            AligningBench bench;
            addSeries(bench.real, metres, {10, 2000, -40s}, wave);
            addSeries(bench.sim, metres, {10, 2000}, wave);
            COMPARE_NEAR(bench.offsetError(40s), 0, 0.1);
            VERIFY_CONTAINS(bench.warnings(), "ambiguous");
        }
    }

    void warnsOfSignalsThatSayNothing()
    {
        Random random(8, "nothing");
        const std::pair<Wave, QString> cases[] = {{[](double) { return 2.4; }, "flat"},
                                                  {[&](double) { return random.normal(); }, "weakly"},
                                                  {[](double t) { return t; }, "ambiguous"}};
        for (const auto& [wave, warning] : cases) {
            AligningBench bench;
            addSeries(bench.real, metres, {10, 1000}, wave);
            addSeries(bench.sim, metres, {10, 1000}, wave);
            VERIFY_CONTAINS(bench.warnings(), warning);
        }
    }
};

SIMWRIGHT_SUITE(AlignmentTest)
#include "AlignmentTest.moc"
