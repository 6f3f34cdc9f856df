#include <simwright/Sensor.h>

#include <algorithm>

namespace simwright {
namespace {

/// Several times the densest scanner on sale. A scan of this many beams takes 16 MB.
constexpr double mostBeams = 2e6;

/// Counted in floating point, so that an absurd setting cannot overflow.
double beamsPerRing(double fov, double step)
{
    // Data sheets and logs round the step, so the last beam may overshoot by a hair.
    constexpr double slack = 0.01;
    return std::min(std::floor(fov / step + slack) + 1, std::ceil(2 * pi / step - slack));
}

std::vector<double> ringElevations(const Settings& settings)
{
    const qint64 rings = settings.integer("rings");
    if (rings == 1)
        return {0.0};
    const double fov = radians(settings.number("vertical_fov_deg"));
    const double lowest = radians(settings.number("vertical_centre_deg")) - fov / 2;
    std::vector<double> elevations(rings);
    for (qint64 ring = 0; ring < rings; ++ring)
        elevations[ring] = lowest + fov * static_cast<double>(ring) / static_cast<double>(rings - 1);
    return elevations;
}

ChannelInfo scanChannel(const Settings& settings)
{
    const double step = radians(settings.number("resolution_deg"));
    const double perRing = beamsPerRing(radians(settings.number("fov_deg")), step);
    const double beams = perRing * settings.number("rings");
    if (beams > mostBeams) {
        throw InputError(settings.problem(
            "resolution_deg", QStringLiteral("a scan would have %1 beams, and the most is %2; use a coarser "
                                             "resolution, a narrower field of view or fewer rings")
                                  .arg(beams, 0, 'f', 0)
                                  .arg(mostBeams, 0, 'f', 0)));
    }
    const double sweep = settings.number("fov_deg") >= 360 ? 2 * pi : (perRing - 1) * step;
    return {.name = "scan",
            .unit = "m",
            .meaning = Meaning::Scan,
            .width = static_cast<int>(beams),
            .scan = {radians(settings.number("centre_deg")) - sweep / 2, step, ringElevations(settings)}};
}

/// Casts every beam of a scan at one instant.
class Lidar final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::number("fov_deg", 270, "deg", "From the first beam to the last. 360 repeats no beam.")
                .within(0, 360)
                .labelled("Field of view"),
            prop::number("resolution_deg", 0.5, "deg", "The angle between two beams of a ring.")
                .within(0.001, 180),
            prop::number("centre_deg", 0, "deg", "The middle of the fan, anticlockwise from straight ahead.")
                .within(-360, 360),
            prop::integer("rings", 1, "1 scans a plane. More spread evenly over the vertical field of view.")
                .within(1, 1024),
            prop::number("vertical_fov_deg", 30, "deg", "From the lowest ring to the highest.")
                .within(0, 180)
                .labelled("Vertical field of view"),
            prop::number("vertical_centre_deg", 0, "deg", "How far the middle of several rings looks up.")
                .within(-90, 90),
            prop::number("min_range_m", 0.05, "m", "A nearer surface blocks the beam and gives no return.")
                .atLeast(0),
            prop::number("max_range_m", 30, "m", "A farther surface gives no return.").within(0.001, 1e5),
        };
    }

    explicit Lidar(const Settings& settings)
        : channel_(scanChannel(settings)),
          minRange_(settings.number("min_range_m")),
          maxRange_(settings.number("max_range_m"))
    {
        if (minRange_ >= maxRange_)
            throw InputError(settings.problem("min_range_m", "it must be less than max_range_m"));
        directions_.reserve(channel_.width);
        for (int beam = 0; beam < channel_.width; ++beam)
            directions_.push_back(channel_.beamDirection(beam));
    }

    std::vector<ChannelInfo> channels() const override { return {channel_}; }

    void sample(Sample& sample) override
    {
        const Pose pose = sample.pose();
        const SceneQuery& scene = sample.scene();
        const std::span<double> ranges = sample.reading(0);
        for (std::size_t beam = 0; beam < directions_.size(); ++beam) {
            const auto hit = scene.cast({pose.position, pose.rotation * directions_[beam], maxRange_});
            if (hit && hit->distance >= minRange_)
                ranges[beam] = hit->distance;
        }
    }

    Shapes fieldOfView() const override
    {
        const std::size_t rings = channel_.scan.elevations.size();
        Shapes outlines{outline(0)};
        if (rings > 1)
            outlines.push_back(outline(rings - 1));
        // Unseen, but it tells the coverage map how far the beams go.
        outlines.push_back({Lines{{{}, directions_.front() * maxRange_}}, {}, {.alpha = 0}});
        return outlines;
    }

private:
    /// The edge of one ring's fan. It stops short of a long range, where it would dwarf the scene.
    Shape outline(std::size_t ring) const
    {
        constexpr double longestRadius = 1.5;
        constexpr std::size_t mostSegments = 72;
        const std::size_t perRing = directions_.size() / channel_.scan.elevations.size();
        const std::span<const Vec3> fan = std::span(directions_).subspan(ring * perRing, perRing);
        const double radius = std::min(maxRange_, longestRadius);
        const bool isFullCircle = channel_.scan.angleStep * static_cast<double>(perRing) > 2 * pi - 1e-6;

        std::vector<Vec3> points;
        for (std::size_t beam = 0; beam + 1 < perRing; beam += perRing / mostSegments + 1)
            points.push_back(fan[beam] * radius);
        points.push_back(fan.back() * radius);
        if (!isFullCircle)
            points.emplace_back();
        points.push_back(fan.front() * radius);
        return {polyline(points), {}, {86, 180, 233, 140}};
    }

    ChannelInfo channel_;
    double minRange_;
    double maxRange_;
    std::vector<Vec3> directions_;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::Lidar)
