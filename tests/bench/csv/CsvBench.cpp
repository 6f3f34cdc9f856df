// Reads a synthetic CSV of ten million rows with simwright-cli and with pandas.read_csv.

#include "tests/bench/Measure.h"

#include <simwright/Random.h>

#include <QFile>
#include <QJsonArray>

#include <charconv>
#include <cmath>
#include <cstdio>

using namespace simwright;

namespace {

constexpr int rowCount = 10'000'000;
constexpr int columnCount = 4;

bool writeTable(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return false;
    Random random(1, "csv");
    file.write("time,range,speed,strength\n");
    for (int row = 0; row < rowCount; ++row) {
        char line[128];
        char* end = line;
        const auto put = [&](double value, int decimals, char after) {
            end = std::to_chars(end, std::end(line) - 1, value, std::chars_format::fixed, decimals).ptr;
            *end++ = after;
        };
        put(row * 1e-3, 3, ',');
        put(random.uniform(0.2, 7.65), 4, ',');
        put(random.uniform(-20, 30), 5, ',');
        put(random.uniform(0, 1000), 0, '\n');
        file.write(line, end - line);
    }
    return file.flush();
}

bool agree(const QJsonArray& channels, const QJsonObject& peerMeans)
{
    bool same = channels.size() == columnCount - 1;
    for (const QJsonValue channel : channels) {
        const double peerMean = peerMeans[channel["name"].toString()].toDouble();
        same = same && channel["count"].toInt() == rowCount &&
               std::abs(channel["mean"].toDouble() / peerMean - 1) < 1e-9;
    }
    return same;
}

} // namespace

int main()
{
    const testing::Scratch scratch;
    const QString table = scratch.path("synthetic.csv");
    if (!writeTable(table)) {
        std::fprintf(stderr, "Cannot write %s\n", qPrintable(table));
        return 1;
    }
    const Measured own = measure({testing::buildPath("bin/simwright-cli"), "log", "info", table, "--json"},
                                 scratch.path("own.json"));
    const Measured peer = measure({"/usr/bin/python3", testing::sourcePath("tests/bench/csv/peer.py"), table},
                                  scratch.path("peer.json"));
    if (!agree(own.output["channels"].toArray(), peer.output["means"].toObject())) {
        std::fprintf(stderr, "A reader failed, or the two disagree\n");
        return 1;
    }

    // The peer is timed over read_csv alone, and Simwright from its start to its exit.
    const double peerCpu = peer.output["cpu_s"].toDouble();
    const double memoryTarget = 2.0 * rowCount * columnCount * sizeof(double) / 1e6;
    const bool met = own.cpuSeconds <= peerCpu && own.peakMegabytes < memoryTarget;
    std::printf("A synthetic CSV of %d rows and %d columns\n", rowCount, columnCount);
    std::printf("%-24s %8s %8s %8s\n", "", "wall s", "CPU s", "peak MB");
    std::printf("%-24s %8.2f %8.2f %8.0f\n", "simwright-cli log info", own.wallSeconds, own.cpuSeconds,
                own.peakMegabytes);
    std::printf("%-24s %8.2f %8.2f %8.0f\n", "pandas.read_csv", peer.output["wall_s"].toDouble(), peerCpu,
                peer.peakMegabytes);
    std::printf("%-24s %8s %8.2f %8.0f  %s\n", "target, at most", "", peerCpu, memoryTarget,
                met ? "met" : "MISSED");
    return met ? 0 : 1;
}
