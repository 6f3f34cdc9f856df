#include "core/run/QueryTrace.h"

namespace simwright {
namespace {

constexpr std::size_t mostDrawn = 64;
constexpr double longestRayDrawn = 100;
constexpr Color volumeColor{86, 180, 233, 48};
constexpr Color rayColor{86, 180, 233, 110};

} // namespace

Shapes QueryTrace::shapes() const
{
    Lines lines;
    for (std::size_t i = 0; i < rays_.size(); i += rays_.size() / (mostDrawn + 1) + 1) {
        const auto& [origin, direction, range] = rays_[i];
        lines.ends.insert(lines.ends.end(), {origin, origin + direction * std::min(range, longestRayDrawn)});
    }
    Shapes all = volumes_;
    if (!lines.ends.empty())
        all.push_back({std::move(lines), toSensor_, rayColor});
    return all;
}

void QueryTrace::draw(Shape shape) const
{
    shape.pose = toSensor_ * shape.pose;
    if (volumes_.size() < mostDrawn)
        volumes_.push_back(std::move(shape));
}

std::optional<Hit> QueryTrace::cast(const Ray& ray) const
{
    rays_.push_back(ray);
    return scene_.cast(ray);
}

std::optional<Hit> QueryTrace::nearestIn(const Beam& beam) const
{
    draw(beamShape(beam));
    return scene_.nearestIn(beam);
}

std::vector<Hit> QueryTrace::allIn(const Beam& beam) const
{
    draw(beamShape(beam));
    return scene_.allIn(beam);
}

std::vector<Contact> QueryTrace::near(const Geometry& volume, const Pose& pose, double margin) const
{
    const auto* sphere = std::get_if<Sphere>(&volume);
    const bool isRound = sphere || std::holds_alternative<std::monostate>(volume);
    draw({isRound ? Geometry(Sphere{(sphere ? sphere->radius : 0) + margin}) : volume, pose, volumeColor});
    return scene_.near(volume, pose, margin);
}

} // namespace simwright
