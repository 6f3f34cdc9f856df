#include "Viewpoint.h"

#include <formats/MeshFile.h>
#include <simwright/Importer.h>
#include <simwright/Units.h>
#include <site/Site.h>

#include <QFileInfo>

namespace simwright {
namespace {

/// Mesh files name no unit. CAD programs write millimetres, and few test sites are this many metres across.
QString guessUnit(const QString& file, const TriangleMesh& mesh, Services& services)
{
    constexpr double widestSite = 100;
    const double across = site::Extent::of(mesh.vertices).size().length();
    if (across <= widestSite)
        return "m";
    services.warn(
        {file,
         {},
         QStringLiteral("the mesh is %1 across, which is taken as millimetres (option unit)").arg(across),
         Severity::Warning});
    return "mm";
}

class MeshImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        return {prop::choice("unit", {"auto", "m", "cm", "mm", "in", "ft"},
                             "What the file's numbers count. auto is m, or mm for a mesh over 100 across."),
                prop::choice("up", {"z", "y"}, "The file's axis that points up.")};
    }

    Confidence probe(const QString& file, const QByteArray& /*head*/) const override
    {
        const QString suffix = QFileInfo(file).suffix().toLower();
        return suffix == "stl" || suffix == "obj" ? Confidence::Certain : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& services) const override
    {
        TriangleMesh mesh = formats::readMesh(file);
        const QString unit =
            options.text("unit") == "auto" ? guessUnit(file, mesh, services) : options.text("unit");
        mesh = formats::toWorldAxes(std::move(mesh), findUnit(unit)->factor, options.text("up") == "y");

        const auto extent = site::Extent::of(mesh.vertices);
        const Vec3 ontoFloor{0, 0, -extent.low.z};
        const QJsonObject object{{"id", "mesh"}, {"type", "mesh"},           {"file", file},
                                 {"unit", unit}, {"up", options.text("up")}, {"position", toJson(ontoFloor)}};
        return site::scenarioAround(object, {extent.low + ontoFloor, extent.high + ontoFloor},
                                    viewpointFor(mesh) + ontoFloor);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::MeshImporter)
