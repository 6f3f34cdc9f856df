#include "MeshBuilder.h"
#include "Palette.h"
#include "Profiles.h"
#include "Scenery.h"

#include <map>
#include <mutex>

namespace simwright::cardeck {
namespace {

Mesh scaled(const Profile& profile, const Vec3& size)
{
    MeshBuilder builder;
    for (const Piece& piece : profile) {
        const auto side = [&](double toLeft) {
            Outline corners;
            for (const ProfilePoint& point : piece.outline) {
                corners.push_back({(0.5 - point.behindFront) * size.x,
                                   (piece.left + toLeft * point.width / 2) * size.y, point.height * size.z});
            }
            return corners;
        };
        builder.addSolid(side(1), side(-1));
    }
    return builder.take();
}

/// The host keeps one tree and one draw call for each mesh, so bodies that look alike share theirs, across
/// runs and edits too.
Mesh sharedMesh(const Profile& profile, const Vec3& size)
{
    constexpr std::size_t mostKept = 4096;
    static std::mutex mutex;
    static std::map<const Profile*, std::map<std::array<double, 3>, Mesh>> cache;

    const std::scoped_lock lock(mutex);
    auto& meshes = cache[&profile];
    if (meshes.size() > mostKept)
        meshes.clear();
    Mesh& mesh = meshes[{size.x, size.y, size.z}];
    if (!mesh)
        mesh = scaled(profile, size);
    return mesh;
}

/// Neither red nor green, which belong to the LEDs above.
constexpr std::array<Color, 8> paints{{{238, 240, 242},
                                       {40, 66, 116},
                                       {66, 124, 200},
                                       {204, 210, 220},
                                       {58, 64, 76},
                                       {232, 190, 96},
                                       {140, 194, 228},
                                       {222, 210, 186}}};

constexpr std::array<Color, 5> tarpaulins{
    {{244, 244, 240}, {222, 226, 232}, {70, 124, 196}, {236, 228, 206}, {232, 190, 96}}};

double reflectivityOf(Color color)
{
    return 0.1 + 0.7 * (color.red + color.green + color.blue) / (3 * 255.0);
}

/// An engine or a rider is warmer than a trailer.
Material materialOfSection(VehicleClass kind, bool isTrailer, Color color)
{
    if (kind == VehicleClass::Bicycle)
        return materialOf(reflectivityOf(color), 30, 0.1);
    if (kind == VehicleClass::Motorcycle)
        return materialOf(reflectivityOf(color), 40, 0.5);
    return materialOf(reflectivityOf(color), isTrailer ? 20 : 35, isTrailer ? 0.6 : 0.8);
}

} // namespace

std::vector<Body> vehicleBodies(const Booking& vehicle, std::uint64_t paint)
{
    const std::vector<Profile>& profiles = profilesOf(vehicle.kind, vehicle.build);
    std::vector<Body> bodies;
    for (const Section& section : sectionsOf(vehicle.kind, vehicle.build)) {
        const bool isTrailer = !bodies.empty();
        const Color color = isTrailer ? tarpaulins[paint % tarpaulins.size()] : paints[paint % paints.size()];
        bodies.push_back(
            {.name = isTrailer ? vehicle.id + " trailer" : vehicle.id,
             .category = "vehicle",
             .geometry = sharedMesh(profiles.at(bodies.size()),
                                    {section.length(), vehicle.build.width, vehicle.build.height}),
             .mobility = Mobility::Driven,
             .material = materialOfSection(vehicle.kind, isTrailer, color),
             .color = color,
             .layer = layers::vehicles,
             .massKg = vehicle.build.massKg * section.length() / vehicle.build.length});
    }
    return bodies;
}

Body personBody(double height)
{
    return {.name = "person",
            .category = "person",
            .geometry = sharedMesh(personProfile(), Vec3{0.17, 0.29, 1} * height),
            .mobility = Mobility::Driven,
            .material = materialOf(0.4, 33, 0),
            .color = colors::lifeboat,
            .layer = layers::people,
            .massKg = 75};
}

} // namespace simwright::cardeck
