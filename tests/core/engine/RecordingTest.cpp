#include "core/record/RecordingWriter.h"
#include "core/record/SampleChunks.h"
#include "tests/core/engine/Yard.h"
#include "tests/support/Suite.h"

#include <QDebug>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace simwright;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

Scenario busyYard()
{
    return {yardScenario(R"("duration_s": 60, "sensors": [
        {"id": "r", "type": "ultrasonic", "mount": "upper", "position": [-4, 0, 2], "rotation_deg": [0, 90, 0],
         "errors": {"outlier_share": 0.1}, "rate_hz": 50,
         "row": {"to": [4, 0, 2], "count": 30, "overrides": {"2": {"errors": {"fault": "dead"}}}}}],
        "commands": [{"type": "set_fault", "at_s": 3, "sensor": "r_5", "fault": "noise"},
                     {"type": "set_fault", "at_s": 40, "sensor": "r", "fault": "stuck"}])")};
}

void runUntil(Simulation& simulation, Time end)
{
    while (simulation.now() < end)
        simulation.tick();
}

quint32 numberOf(LevelId level)
{
    return static_cast<quint32>(level);
}

/// The levels, controls and faults of a catalog as text, a line each, written apart from the file's encoding.
QStringList linesOf(const Catalog& catalog)
{
    QStringList lines;
    const auto line = [&] { return QDebug(&lines.emplace_back()); };
    for (const Level& level : catalog.levels)
        line() << level.name << level.floorZ;
    for (const BodyTrack& track : catalog.bodies)
        line() << numberOf(track.body.level) << static_cast<int>(track.body.mobility) << track.died.count();
    for (const MountTrack& mount : catalog.mounts)
        line() << mount.name << numberOf(mount.level);
    for (const Drawing& drawing : catalog.drawings)
        line() << numberOf(drawing.shapes.at(0).level);
    for (const SensorTrack& sensor : catalog.sensors) {
        line() << sensor.id << numberOf(sensor.level);
        for (const auto& [time, fault] : sensor.faults)
            line() << time.count() << static_cast<int>(fault);
    }
    for (const auto& [control, changes] : catalog.controls) {
        line() << control.name << control.group << control.command << control.key << control.value
               << control.pose.position.z << control.item << numberOf(control.level);
        for (const ControlState& state : control.states ? *control.states : std::vector<ControlState>()) {
            line() << state.label << state.value;
            for (const Shape& shape : state.look)
                line() << shape.figure.index() << shape.pose.position.z << shape.color.red;
        }
        for (const auto& [time, value] : changes)
            line() << time.count() << value;
    }
    return lines;
}

void compareRecords(const RunRecord& copy, const RunRecord& original)
{
    QCOMPARE(copy.end().count(), original.end().count());
    QCOMPARE(linesOf(catalogOf(copy)), linesOf(catalogOf(original)));
    const auto streams = original.store().streams();
    QCOMPARE(copy.store().streams().size(), streams.size());
    for (std::size_t i = 0; i < streams.size(); ++i)
        QVERIFY(bitsOf(*copy.store().streams()[i]) == bitsOf(*streams[i]));
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void holdsLevelsControlsAndFaults()
    {
        const Scratch folder;
        Resources resources(yardRegistry());
        Simulation simulation(busyYard(), resources, {true, folder.path()});
        RecordingWriter writer(folder.path("run.swrun"), busyYard().json, simulation.record());
        for (const Time end : {0s, 1s, 5s, 60s}) {
            runUntil(simulation, end);
            writer.flush();
        }
        writer.finish(simulation.finish());

        const Recording recording = readRecording(folder.path("run.swrun"), folder.path());
        compareRecords(*recording.record, *simulation.record());
        const Catalog catalog = catalogOf(*recording.record);
        QCOMPARE(catalog.levels.size(), 2);
        QCOMPARE(catalog.sensors[4].faults.size(), 2);
        QVERIFY(catalog.controls[0].changes.size() > 10);
        QCOMPARE(catalog.controls[0].control.states, catalog.controls[2].control.states);
        QVERIFY(catalog.controls[0].control.states->at(2).value.isUndefined());
        QVERIFY(!catalog.controls[3].control.states);
    }

    void holdsAllUpToTheLastFlushAfterAKill()
    {
        const Scratch folder;
        Resources resources(yardRegistry());
        const pid_t child = ::fork();
        Simulation simulation(busyYard(), resources, {true});
        runUntil(simulation, 10s);
        if (child == 0) {
            RecordingWriter writer(folder.path("run.swrun"), busyYard().json, simulation.record());
            writer.flush();
            runUntil(simulation, 50s);
            ::kill(::getpid(), SIGKILL);
        }
        int status = 0;
        QCOMPARE(::waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status));

        const Recording recording = readRecording(folder.path("run.swrun"));
        QVERIFY(!recording.summary);
        compareRecords(*recording.record, *simulation.record());
    }

    void aStreamWithAPeriodGivesBackWhatItWasGiven()
    {
        Random random(1, "repeats");
        const std::vector<ChannelInfo> pair{{.width = 2}};
        const std::array<double, 5> values{2.4, 0.0, -0.0, noReturn, notSent};
        for (const double restlessness : {0.0, 0.02, 0.5, 1.0}) {
            Stream plain(pair);
            Stream periodic(pair);
            periodic.setPeriod(100ms);
            Time time = 1s;
            std::array<double, 2> row{};
            for (int i = 0; i < 5000; ++i) {
                time += random.chance(restlessness / 4) ? Time(random.below(3)) : 100ms;
                if (random.chance(restlessness))
                    row.at(random.below(2)) = values.at(random.below(values.size()));
                plain.append(time, row);
                periodic.append(time, row);
            }
            QVERIFY(bitsOf(periodic) == bitsOf(plain));

            Stream copy(pair);
            copy.setPeriod(100ms);
            encoding::ChunkPacker packer;
            for (std::size_t first = 0; first < periodic.size();) {
                const std::size_t last =
                    std::min<std::size_t>(periodic.size(), first + 1 + random.below(300));
                packer.add(0, periodic, std::exchange(first, last), last);
            }
            QVERIFY(restlessness > 0 || packer.bytes() < periodic.size());
            encoding::unpackChunk(packer.take(), [&](qint64) -> Stream& { return copy; });
            QVERIFY(bitsOf(copy) == bitsOf(plain));
        }
    }

    void streamsThatShareSpillFilesKeepTheirOwnRows()
    {
        const Scratch folder;
        std::vector<std::unique_ptr<Stream>> streams;
        for (int i = 0; i < 300; ++i)
            streams.push_back(
                std::make_unique<Stream>(std::vector<ChannelInfo>{{.width = 1 + i % 3}}, folder.path()));
        // Enough for pages to leave the process on the way, and half of the streams end early.
        constexpr int rows = 9000;
        for (int row = 0; row < rows; ++row) {
            if (row == rows / 2)
                streams.resize(streams.size() / 2);
            for (std::size_t i = 0; i < streams.size(); ++i)
                streams[i]->append(Time(row),
                                   std::vector(streams[i]->width(), row + 1e4 * static_cast<double>(i)));
        }
        for (std::size_t i = 0; i < streams.size(); ++i) {
            for (int row = 0; row < rows; ++row)
                QVERIFY(streams[i]->time(row) == Time(row) &&
                        streams[i]->row(row).back() == row + 1e4 * static_cast<double>(i));
        }
    }
};

SIMWRIGHT_SUITE(RecordingTest)
#include "RecordingTest.moc"
