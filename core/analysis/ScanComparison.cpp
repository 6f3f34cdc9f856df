#include "core/analysis/Hausdorff.h"
#include "core/analysis/Pairing.h"
#include "core/analysis/Statistics.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

constexpr int noBeam = -1;

int beamsPerRing(const ChannelInfo& scan)
{
    return std::max(1, scan.width / static_cast<int>(scan.scan.elevations.size()));
}

/// The ring nearest to an elevation, if that is within half the rings' spacing or a degree.
int ringAt(const std::vector<double>& elevations, double elevation)
{
    const auto offBy = [&](double ring) { return std::abs(ring - elevation); };
    const auto nearest = std::ranges::min_element(elevations, {}, offBy);
    const auto [lowest, highest] = std::ranges::minmax(elevations);
    const double spacing = (highest - lowest) / std::max(1.0, static_cast<double>(elevations.size()) - 1);
    return offBy(*nearest) <= std::max(spacing / 2, radians(1))
               ? static_cast<int>(nearest - elevations.begin())
               : noBeam;
}

/// The beam of a scan that looks along `direction`, to within half a step.
int beamAlong(const ChannelInfo& scan, const Vec3& direction)
{
    const int perRing = beamsPerRing(scan);
    const double middle = (perRing - 1) / 2.0;
    const double middleAngle = scan.scan.firstAngle + middle * scan.scan.angleStep;
    const double steps = wrapAngle(std::atan2(direction.y, direction.x) - middleAngle) / scan.scan.angleStep;
    const int ring = ringAt(scan.scan.elevations, std::asin(direction.z));
    if (ring == noBeam || std::abs(steps) > middle + 0.5 + 1e-6)
        return noBeam;
    const int beam =
        ring * perRing + std::clamp(static_cast<int>(std::lround(middle + steps)), 0, perRing - 1);
    return beam < scan.width ? beam : noBeam;
}

struct BeamMatch {
    int simBeam = noBeam;
    Vec3 realDirection;
    Vec3 simDirection;
};

/// One match for each real beam. A side without a layout takes the other's.
std::vector<BeamMatch> matchBeams(const ChannelInfo& realInfo, const ChannelInfo& simInfo)
{
    const ChannelInfo& real = hasScanLayout(realInfo) ? realInfo : simInfo;
    const ChannelInfo& sim = hasScanLayout(simInfo) ? simInfo : realInfo;
    const bool alike = real.width == sim.width && real.scan == sim.scan;
    std::vector<BeamMatch> matches;
    for (int beam = 0; beam < real.width; ++beam) {
        const Vec3 direction = real.beamDirection(beam);
        const int simBeam = alike ? beam : beamAlong(sim, direction);
        matches.push_back({simBeam, direction, simBeam == noBeam ? Vec3{} : sim.beamDirection(simBeam)});
    }
    return matches;
}

SignalPtr medianRanges(const Track& track, const QString& unit)
{
    SignalBuilder medians({track.info().name, unit});
    for (std::size_t i = 0; i < track.size(); ++i)
        medians.append(track.time(i), track.median(i));
    return medians.signal();
}

} // namespace

PairResult compareScans(const Pairing& pairing)
{
    const std::vector<BeamMatch> matches = matchBeams(pairing.real.info(), pairing.sim.info());
    ErrorTally tally;
    SignalBuilder residual({"median error", pairing.unit});
    Cursor cursor(pairing.sim, Cursor::Mode::Nearest);
    double hausdorff = notSent;

    forEachWithin(pairing.real, pairing.sharedTime(), [&](std::size_t i) {
        const auto bracket = cursor.seek(pairing.real.time(i));
        std::vector<double> errors;
        std::vector<Vec3> realPoints;
        std::vector<Vec3> simPoints;
        for (int beam = 0; beam < pairing.width(); ++beam) {
            const BeamMatch& match = matches[beam];
            const bool isCovered = bracket && match.simBeam != noBeam;
            const double real = pairing.real.value(i, beam);
            const double sim = isCovered ? pairing.sim.value(bracket->before, match.simBeam) : notSent;
            if (isValue(real))
                tally.add(sim - real);
            if (isValue(sim - real))
                errors.push_back(sim - real);
            if (isValue(real) && isCovered)
                realPoints.push_back(match.realDirection * real);
            if (isValue(sim))
                simPoints.push_back(match.simDirection * sim);
        }
        residual.append(pairing.real.time(i), quantile(errors, 0.5));
        hausdorff = std::fmax(hausdorff, hausdorffDistance(realPoints, simPoints));
    });

    PairResult result{.pair = pairing.pair,
                      .unit = pairing.unit,
                      .real = medianRanges(pairing.real, pairing.unit),
                      .sim = medianRanges(pairing.sim, pairing.unit),
                      .residual = residual.signal(),
                      .kind = PairKind::Scan};
    std::move(tally).summarise(result);
    result.figures.hausdorff = hausdorff * pairing.metresPerUnit();
    return result;
}

} // namespace simwright::analysis
