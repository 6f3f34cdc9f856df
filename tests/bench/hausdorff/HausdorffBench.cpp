#include "core/analysis/Hausdorff.h"
#include "tests/support/Files.h"

#include <simwright/Random.h>

#include <cstdio>
#include <ctime>

using namespace simwright;

namespace {

constexpr int pointCount = 1'000'000;
using Curve = std::vector<Vec3>;

template <class Displacement>
Curve helix(Displacement displacement)
{
    Curve points;
    for (int i = 0; i < pointCount; ++i) {
        const double t = i / (pointCount - 1.0);
        points.push_back(Vec3{std::cos(6 * pi * t), std::sin(6 * pi * t), t} + displacement(t));
    }
    return points;
}

Curve shuffled(Curve points, Random& random)
{
    for (std::size_t i = points.size(); i > 1; --i)
        std::swap(points[i - 1], points[random.below(i)]);
    return points;
}

QByteArray bytesOf(const Curve& points)
{
    return {reinterpret_cast<const char*>(points.data()),
            static_cast<qsizetype>(points.size() * sizeof(Vec3))};
}

/// False if the peer fails or disagrees, or the target is missed.
bool measure(const char* name, const Curve& a, const Curve& b, double target)
{
    const std::clock_t start = std::clock();
    const double distance = hausdorffDistance(a, b);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

    const testing::Scratch scratch;
    const testing::ProgramResult peer = testing::runProgram(
        "/usr/bin/python3", {testing::sourcePath("tests/bench/hausdorff/peer.py"),
                             scratch.write("a", bytesOf(a)), scratch.write("b", bytesOf(b))});
    if (peer.status != 0) {
        std::fprintf(stderr, "The SciPy peer failed:\n%s\n", qPrintable(peer.err));
        return false;
    }
    const double peerDistance = peer.json().value("distance").toDouble();
    const double peerSeconds = peer.json().value("cpu_s").toDouble();
    const bool agrees = std::abs(distance - peerDistance) <= 1e-12 * peerDistance;
    const double ratio = peerSeconds / seconds;
    std::printf("%-10s %18.12e %10.3f %9.3f %7.1f %7.0f  %s\n", name, distance, seconds, peerSeconds, ratio,
                target, agrees ? (ratio >= target ? "met" : "MISSED") : "THE DISTANCES DIFFER");
    return agrees && ratio >= target;
}

} // namespace

int main()
{
    Random random(1, "hausdorff");
    const Curve plain = helix([](double) { return Vec3{}; });
    const Curve wavy = helix([](double t) {
        return Vec3{std::sin(50 * t), std::cos(70 * t), std::sin(90 * t)} * 1e-4;
    });
    const Curve shifted = helix([](double) { return Vec3{0, 0, 1e-3}; });
    const Curve noisy = helix([&](double) {
        return Vec3{random.normal(), random.normal(), random.normal()} * 1e-4;
    });

    std::printf("Exact Hausdorff distance of two helices of %d points, in CPU seconds\n", pointCount);
    std::printf("%-10s %18s %10s %9s %7s %7s\n", "case", "distance", "Simwright", "cKDTree", "ratio",
                "target");
    bool met = measure("wavy", plain, wavy, 4);
    met &= measure("shifted", plain, shifted, 4);
    met &= measure("identical", plain, plain, 4);
    met &= measure("noisy", plain, noisy, 4);
    met &= measure("shuffled", shuffled(plain, random), shuffled(wavy, random), 1);
    return met ? 0 : 1;
}
