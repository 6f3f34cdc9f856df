#include "racing/analysis/TrackStudy.h"

#include <numeric>

namespace simwright::racing {
namespace {

constexpr double widestBend = 800;
constexpr double speedClassKmh = 20;

std::size_t curvatureClass(double curvature)
{
    constexpr double classesASide = 7;
    const double tightness =
        std::clamp(std::floor(std::log2(std::abs(curvature) * widestBend)) + 1, 0.0, classesASide);
    return static_cast<std::size_t>(classesASide + std::copysign(tightness, curvature));
}

Profiles pooled(Profiles sum, const Profiles& more)
{
    std::ranges::transform(sum.curvature, more.curvature, sum.curvature.begin(), std::plus());
    std::ranges::transform(sum.speed, more.speed, sum.speed.begin(), std::plus());
    return sum;
}

} // namespace

double entropyBits(std::span<const double> weights)
{
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double bits = 0;
    for (const double weight : weights) {
        if (weight > 0)
            bits += weight / total * std::log2(total / weight);
    }
    return bits;
}

TrackStudy::TrackStudy(const Track& track, double margin)
    : shortest(shortestLine(track, margin)), smoothest(minimumCurvatureLine(track, margin))
{
    const SpeedProfile lap = speedProfile(track, smoothest, {});
    idealLap = {track.length(), lap.times};
    idealLap.times.push_back(lap.lapTime);
    for (const TrackPiece& piece : track.pieces)
        profiles.curvature[curvatureClass(piece.curvature)] += piece.length / track.length();
    for (const double speed : lap.speeds) {
        const auto index = static_cast<std::size_t>(speed * kmhPerMps / speedClassKmh);
        profiles.speed[std::min(index, profiles.speed.size() - 1)] +=
            1 / static_cast<double>(lap.speeds.size());
    }
}

std::vector<Pick> mostVariedFirst(std::span<const Profiles> tracks)
{
    std::vector<Pick> left;
    for (std::size_t i = 0; i < tracks.size(); ++i)
        left.push_back({i});
    std::vector<Pick> picks;
    for (Profiles set; !left.empty();) {
        for (Pick& candidate : left) {
            const Profiles with = pooled(set, tracks[candidate.index]);
            candidate.setEntropy = entropyBits(with.curvature) + entropyBits(with.speed);
        }
        const auto best = std::ranges::max_element(left, {}, &Pick::setEntropy);
        set = pooled(set, tracks[best->index]);
        picks.push_back(*best);
        left.erase(best);
    }
    return picks;
}

} // namespace simwright::racing
