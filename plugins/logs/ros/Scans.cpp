#include "Scans.h"

#include <algorithm>
#include <array>

namespace simwright::ros {
namespace {

/// The same beams, listed from the other end.
void reverse(Scan& scan)
{
    scan.firstAngle += scan.angleStep * static_cast<double>(scan.ranges.size() - 1);
    scan.angleStep = -scan.angleStep;
    std::ranges::reverse(scan.ranges);
    std::ranges::reverse(scan.intensities);
}

/// The beams of an upside-down scanner, as seen from above.
void mirror(Scan& scan)
{
    reverse(scan);
    scan.firstAngle = -scan.firstAngle;
    scan.angleStep = -scan.angleStep;
}

/// Spinning scanners vary their beams from turn to turn. Each of `usual`'s takes the nearest.
std::vector<double> resampled(const std::vector<double>& values, const Scan& scan, const Scan& usual)
{
    std::vector<double> result(usual.ranges.size(), notSent);
    for (std::size_t beam = 0; beam < result.size(); ++beam) {
        const double angle = usual.firstAngle + usual.angleStep * static_cast<double>(beam);
        const double turned = pi + wrapAngle(angle - scan.firstAngle + scan.angleStep / 2 - pi);
        const double nearest = std::floor(turned / scan.angleStep);
        if (nearest >= 0 && nearest < static_cast<double>(values.size()))
            result[beam] = values[static_cast<std::size_t>(nearest)];
    }
    return result;
}

/// Where a scanner is: `body` carries `base`, and the scanner is fixed to the same TF tree as `base`.
struct Placement {
    Chain scanner;
    Chain base;
    Chain body;

    std::optional<Pose> at(Time time) const
    {
        const auto ofScanner = scanner.at(time), ofBase = base.at(time), ofBody = body.at(time);
        if (!ofScanner || !ofBase || !ofBody)
            return std::nullopt;
        return *ofBody * ofBase->inverse() * *ofScanner;
    }
};

const Track* poseTopic(const Frames& frames, const Settings& options)
{
    const std::string named = options.text("pose_topic").toStdString();
    const Track* best = nullptr;
    QStringList known;
    for (const auto& [topic, track] : frames.poseTopics) {
        if (topic == named || topic == '/' + named)
            return &track;
        known.append(toText(topic));
        const bool isOrder = known.last().contains("goal") || known.last().contains("initialpose");
        if (!isOrder && (!best || track.poses.size() > best->poses.size()))
            best = &track;
    }
    if (!named.empty())
        throw InputError(
            options.problem("pose_topic", "the bag has no poses on '" + toText(named) + "'" +
                                              (known.isEmpty() ? "" : "; it has " + known.join(", "))));
    return best;
}

std::optional<Placement> placementOf(const std::string& name, const std::string& frame, const Frames& frames,
                                     const Settings& options, LogSink& sink)
{
    const std::string fixed = options.text("frame").toStdString();
    const std::string top = fixed.empty() ? "map" : fixed;
    const Track* topic = poseTopic(frames, options);
    Placement placement{.body = frames.chain(frame, top)};
    const bool reachesGround = placement.body.top == top || placement.body.top == "odom";
    if (topic && (!options.text("pose_topic").isEmpty() || !placement.body.moves())) {
        const std::string base = topic->child.empty() ? "base_link" : topic->child;
        placement.scanner = frames.chain(frame, base);
        if (placement.scanner.top != base)
            placement.base = frames.chain(base, {});
        if (placement.scanner.top != base && placement.scanner.top != placement.base.top) {
            sink.note(0, toText(name + ": no transform joins '" + frame + "' to '" + base +
                                "', so the scanner is taken to be at the robot's pose"));
            placement = {};
        }
        placement.body = frames.chain(topic->parent, top);
        placement.body.tracks.insert(placement.body.tracks.begin(), topic);
    } else if (!placement.body.moves() && !reachesGround) {
        return std::nullopt;
    }
    if (!fixed.empty() && placement.body.top != fixed)
        sink.note(0, toText(name + ": the poses are in the frame '" + placement.body.top +
                            "', which no transform joins to '" + fixed + "'"));
    return placement;
}

/// The first scan of the median length, since a scanner's first turn is often a partial one.
Scan usualScan(const std::deque<Scan>& scans)
{
    const auto beams = [](const Scan& scan) { return scan.ranges.size(); };
    std::vector<std::size_t> lengths(scans.size());
    std::ranges::transform(scans, lengths.begin(), beams);
    std::ranges::sort(lengths);
    return *std::ranges::find(scans, lengths[lengths.size() / 2], beams);
}

bool isUpsideDown(const std::deque<Scan>& scans, const Placement& placement)
{
    for (const Scan& scan : scans) {
        if (const std::optional<Pose> pose = placement.at(scan.time))
            return (pose->rotation * Vec3{0, 0, 1}).z < 0;
    }
    return false;
}

void writeScans(const std::string& name, std::deque<Scan>& scans, const std::optional<Placement>& placement,
                const QString& kept, Output& output)
{
    if (placement && isUpsideDown(scans, *placement)) {
        std::ranges::for_each(scans, mirror);
        output.sink().note(0, toText(name) +
                                  ": the scanner is upside down, so its beams are listed as seen from above");
    }
    const Scan usual = usualScan(scans);
    ChannelInfo info = Form{"m", Meaning::Scan}.channel(name, usual.ranges.size());
    info.scan = {usual.firstAngle, usual.angleStep};
    const StreamId stream = output.sink().addStream({info});
    for (std::size_t number = 0; !scans.empty(); scans.pop_front(), ++number) {
        Scan& scan = scans.front();
        const std::optional<Pose> pose = placement ? placement->at(scan.time) : std::nullopt;
        if (placement && !pose)
            output.count(name, "scan(s) lie outside the time of the poses");
        if (kept == (number % 2 == 0 ? "odd" : "even") || (kept != "all" && !pose))
            continue;
        if (scan.ranges.size() != usual.ranges.size() || scan.firstAngle != usual.firstAngle ||
            scan.angleStep != usual.angleStep) {
            output.count(name, "scan(s) have other beam angles, and were moved to the nearest usual ones");
            scan.ranges = resampled(scan.ranges, scan, usual);
            if (!scan.intensities.empty())
                scan.intensities = resampled(scan.intensities, scan, usual);
        }
        output.sink().append(stream, scan.time, scan.ranges);
        output.add(name + ".intensities", {}, scan.time, scan.intensities);
        if (pose) {
            const Vec3 ahead = pose->forward();
            output.add(name + ".pose", planarPoseForm, scan.time,
                       std::array{pose->position.x, pose->position.y, std::atan2(ahead.y, ahead.x)});
        }
    }
}

} // namespace

void Scans::add(const std::string& name, const std::string& frame, Scan scan)
{
    if (scan.ranges.empty())
        throw Unreadable("the scan has no beams");
    if (!(std::abs(scan.firstAngle) < 4 * pi && std::abs(scan.angleStep) < 4 * pi))
        throw Unreadable("the scan's angles are unsound");
    if (scan.intensities.size() != scan.ranges.size())
        scan.intensities.clear();
    if (scan.angleStep < 0)
        reverse(scan);
    Scanner& scanner = scanners_[name];
    scanner.frame = frame;
    scanner.scans.push_back(std::move(scan));
}

void Scans::write(const Frames& frames, const Settings& options, Output& output)
{
    for (auto& [name, scanner] : scanners_) {
        writeScans(name, scanner.scans, placementOf(name, scanner.frame, frames, options, output.sink()),
                   options.text("scans"), output);
    }
}

} // namespace simwright::ros
