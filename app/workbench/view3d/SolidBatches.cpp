#include "app/workbench/view3d/SolidBatches.h"

namespace simwright {
namespace {

struct SolidInstance {
    QVector3D position;
    QVector4D rotation;
    QVector3D scale;
    QVector4D color;
};

constexpr ShaderInput solidInputs[] = {{"position", 3}, {"rotation", 4}, {"scale", 3}, {"color", 4}};

} // namespace

void SolidBatches::add(const Geometry& geometry, const Pose& pose, const QVector4D& color)
{
    if (const auto* box = std::get_if<Box>(&geometry))
        addMesh(unitBox_, box->size, pose, color);
    else if (const auto* cylinder = std::get_if<Cylinder>(&geometry))
        addMesh(unitCylinder_, {cylinder->radius, cylinder->radius, cylinder->height}, pose, color);
    else if (const auto* sphere = std::get_if<Sphere>(&geometry))
        addMesh(unitSphere_, Vec3{1, 1, 1} * sphere->radius, pose, color);
    else if (const auto* mesh = std::get_if<Mesh>(&geometry); mesh && *mesh)
        addMesh(*mesh, {1, 1, 1}, pose, color);
}

void SolidBatches::addMesh(const Mesh& mesh, const Vec3& scale, const Pose& pose, const QVector4D& color)
{
    KnownMesh& known = byAddress_[mesh.get()];
    // A new mesh may have the address of a dead one.
    if (known.mesh.expired())
        known = {mesh, modelLike(*mesh)};
    Model& model = *known.model;
    if (model.mesh.indices.empty())
        return;
    const Pass pass = color.w() < 1 ? Pass::Translucent : Pass::Opaque;
    Batch& batch = model.batches.try_emplace(pass, pipeline_, pass, model.mesh, solidInputs).first->second;
    const Quat& turn = pose.rotation;
    batch.add(SolidInstance{toFloats(pose * model.mesh.centre),
                            {toFloats({turn.x, turn.y, turn.z}), static_cast<float>(turn.w)},
                            toFloats(scale),
                            color});
}

std::shared_ptr<SolidBatches::Model> SolidBatches::modelLike(const TriangleMesh& mesh)
{
    const std::size_t hash = qHashBits(mesh.vertices.data(), mesh.vertices.size() * sizeof(Vec3));
    for (auto [entry, last] = byContent_.equal_range(hash); entry != last; ++entry) {
        const TriangleMesh& source = entry->second->source;
        if (source.vertices == mesh.vertices && source.triangles == mesh.triangles)
            return entry->second;
    }
    return byContent_.emplace(hash, std::make_shared<Model>(mesh, shaded(mesh)))->second;
}

void SolidBatches::commit()
{
    std::erase_if(byAddress_, [](const auto& entry) { return entry.second.mesh.expired(); });
    std::erase_if(byContent_, [](const auto& entry) { return entry.second.use_count() == 1; });
    for (const auto& [hash, model] : byContent_) {
        for (auto& [pass, batch] : model->batches)
            batch.commit();
    }
}

} // namespace simwright
