#pragma once

#include "app/workbench/view3d/Pipeline.h"
#include "app/workbench/view3d/ShadedMesh.h"

#include <span>

namespace Qt3DCore {
class QBuffer;
}

namespace Qt3DRender {
class QGeometryRenderer;
}

namespace simwright {

/// A shader input of `size` floats.
struct ShaderInput {
    const char* name;
    unsigned size;
};

/// Many instances of one mesh, in one draw call.
class Batch {
public:
    /// `inputs` lists the fields of an instance, in order.
    Batch(Pipeline& pipeline, Pass pass, const ShadedMesh& mesh, std::span<const ShaderInput> inputs);
    ~Batch();

    template <class Instance>
    void add(const Instance& instance)
    {
        instances_.append(reinterpret_cast<const char*>(&instance), sizeof instance);
        ++count_;
    }

    /// From now on, draws the instances that were added since the last commit.
    void commit();

private:
    std::unique_ptr<Qt3DCore::QEntity> entity_;
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DCore::QBuffer* buffer_;
    QByteArray instances_;
    int count_ = 0;
};

} // namespace simwright
