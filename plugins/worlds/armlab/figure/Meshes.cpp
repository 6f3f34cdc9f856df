#include "Meshes.h"

#include <formats/Bytes.h>
#include <formats/MeshFile.h>

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace simwright::armlab {
namespace {

/// The triangles of one material.
struct Part {
    Mesh mesh;
    std::optional<Color> color;
};

Mesh scaled(TriangleMesh mesh, const Vec3& scale)
{
    for (Vec3& vertex : mesh.vertices)
        vertex = {vertex.x * scale.x, vertex.y * scale.y, vertex.z * scale.z};
    // A mirror would turn it inside out.
    if (scale.x * scale.y * scale.z < 0) {
        for (auto& triangle : mesh.triangles)
            std::swap(triangle[1], triangle[2]);
    }
    return std::make_shared<const TriangleMesh>(std::move(mesh));
}

std::optional<Color> colorOf(const aiMaterial& material)
{
    aiColor3D diffuse;
    if (material.GetTextureCount(aiTextureType_DIFFUSE) > 0 ||
        material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) != aiReturn_SUCCESS ||
        material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME))
        return std::nullopt;
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(part, 0.0F, 1.0F)));
    };
    return Color{byte(diffuse.r), byte(diffuse.g), byte(diffuse.b)};
}

std::vector<Part> readCollada(const QString& file, const Vec3& scale)
{
    const QByteArray bytes = formats::readBytes(file);
    Assimp::Importer importer;
    // ROS honours a file's unit but not its up axis, and robots' meshes are drawn to suit that.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(
        bytes.constData(), static_cast<std::size_t>(bytes.size()),
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices, "dae");
    if (!scene)
        throw InputError(file, {},
                         "it is not valid COLLADA: " + QString::fromUtf8(importer.GetErrorString()));
    std::vector<Part> parts;
    for (const aiMesh* source : std::span(scene->mMeshes, scene->mNumMeshes)) {
        TriangleMesh mesh;
        for (const aiVector3D& vertex : std::span(source->mVertices, source->mNumVertices)) {
            if (!std::isfinite(vertex.x + vertex.y + vertex.z))
                throw InputError(file, {}, "a vertex is not a finite number");
            mesh.vertices.push_back({vertex.x, vertex.y, vertex.z});
        }
        for (const aiFace& face : std::span(source->mFaces, source->mNumFaces)) {
            if (face.mNumIndices == 3)
                mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
        if (!mesh.triangles.empty())
            parts.push_back(
                {scaled(std::move(mesh), scale), colorOf(*scene->mMaterials[source->mMaterialIndex])});
    }
    if (parts.empty())
        throw InputError(file, {}, "the mesh has no triangles");
    return parts;
}

std::vector<Part> readParts(const QString& file, const Vec3& scale)
{
    const QString suffix = QFileInfo(file).suffix().toLower();
    if (suffix == "dae")
        return readCollada(file, scale);
    if (suffix != "stl" && suffix != "obj")
        throw InputError(file, {}, "it is not an STL, OBJ or DAE file");
    return {{scaled(formats::readMesh(file), scale), std::nullopt}};
}

QStringList searchedFolders(const QString& urdfFile, const QString& packageFolder)
{
    constexpr int mostFoldersUp = 5;
    QStringList folders;
    if (!packageFolder.isEmpty())
        folders.append(packageFolder);
    QDir folder = QFileInfo(urdfFile).absoluteDir();
    folders.append(folder.path());
    for (int up = 0; up < mostFoldersUp && folder.cdUp() && !folder.isRoot(); ++up)
        folders.append(folder.path());
    folders += qEnvironmentVariable("ROS_PACKAGE_PATH").split(':', Qt::SkipEmptyParts);
    for (const QString& prefix : qEnvironmentVariable("AMENT_PREFIX_PATH").split(':', Qt::SkipEmptyParts))
        folders.append(prefix + "/share");
    return folders;
}

} // namespace

QString findMesh(const QString& name, const QString& urdfFile, const QString& packageFolder)
{
    static const QRegularExpression scheme(R"(^[a-z]+://)");
    const QString path = QString(name).replace('\\', '/').remove(scheme);
    if (QDir::isAbsolutePath(path) && QFileInfo(path).isFile())
        return path;
    const QStringList folders = searchedFolders(urdfFile, packageFolder);
    for (QStringList tail = path.split('/', Qt::SkipEmptyParts); !tail.isEmpty(); tail.removeFirst()) {
        // A bare file name far from the robot would be chance.
        const qsizetype count = tail.size() > 1 ? folders.size() : (packageFolder.isEmpty() ? 1 : 2);
        for (const QString& folder : folders.first(count)) {
            if (const QFileInfo file(folder + '/' + tail.join('/')); file.isFile())
                return file.absoluteFilePath();
        }
    }
    return {};
}

bool addMeshes(Urdf& urdf, const QString& urdfFile, const QString& packageFolder, Services& services)
{
    std::vector<LinkIndex> bare;
    QStringList missing;
    qint64 firstMissingLine = 0;
    for (const MeshUse& use : urdf.meshes) {
        const QString file = findMesh(use.name, urdfFile, packageFolder);
        std::shared_ptr<const std::vector<Part>> parts;
        if (file.isEmpty()) {
            firstMissingLine = missing.isEmpty() ? use.line : firstMissingLine;
            missing.append(use.name);
        } else {
            const QString key =
                QString::asprintf("armlab mesh %.17g %.17g %.17g ", use.scale.x, use.scale.y, use.scale.z);
            try {
                parts = services.cached<std::vector<Part>>(key + file, {file},
                                                           [&] { return readParts(file, use.scale); });
            } catch (const InputError& error) {
                const Problem& problem = error.problem();
                services.warn({problem.file, problem.place, problem.cause + "; a stick stands in for it"});
            }
        }
        if (!parts) {
            if (!use.isCollision)
                bare.push_back(use.link);
            continue;
        }
        Link& link = urdf.figure.links[use.link];
        for (const Part& part : *parts) {
            (use.isCollision ? link.collisions : link.visuals)
                .push_back({part.mesh, use.pose, part.color.value_or(use.color)});
        }
    }
    for (const LinkIndex link : bare)
        urdf.figure.links[link].visuals.clear();
    missing.removeDuplicates();
    if (!missing.isEmpty()) {
        const QString others =
            missing.size() > 1 ? QStringLiteral(" and %1 more are").arg(missing.size() - 1) : " is";
        services.warn(
            {urdfFile, linePlace(firstMissingLine),
             "the mesh '" + missing.first() + '\'' + others +
                 " missing, so sticks stand in. Set world.figure.package_folder to where they are"});
    }
    return bare.empty();
}

} // namespace simwright::armlab
