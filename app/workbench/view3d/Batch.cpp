#include "app/workbench/view3d/Batch.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>

#include <numeric>

namespace simwright {
namespace {

using Qt3DCore::QAttribute;
using Qt3DCore::QGeometry;

template <class Element>
Qt3DCore::QBuffer* bufferOf(const std::vector<Element>& elements)
{
    auto* buffer = new Qt3DCore::QBuffer;
    buffer->setData(QByteArray(reinterpret_cast<const char*>(elements.data()),
                               static_cast<qsizetype>(elements.size() * sizeof(Element))));
    return buffer;
}

/// With a `divisor` of 0 the buffer holds a record a vertex, and with 1 a record an instance.
void addInputs(QGeometry& geometry, Qt3DCore::QBuffer* buffer, std::span<const ShaderInput> inputs,
               std::size_t records, unsigned divisor)
{
    const auto bytes = [](const ShaderInput& input) { return input.size * unsigned{sizeof(float)}; };
    const unsigned stride = std::transform_reduce(inputs.begin(), inputs.end(), 0U, std::plus(), bytes);
    unsigned offset = 0;
    buffer->setParent(&geometry);
    for (const ShaderInput& input : inputs) {
        auto* attribute = new QAttribute(buffer, input.name, QAttribute::Float, input.size,
                                         static_cast<unsigned>(records), offset, stride);
        attribute->setDivisor(divisor);
        geometry.addAttribute(attribute);
        offset += bytes(input);
    }
}

} // namespace

Batch::Batch(Pipeline& pipeline, Pass pass, const ShadedMesh& mesh, std::span<const ShaderInput> inputs)
    : entity_(pipeline.addEntity(pass)),
      renderer_(new Qt3DRender::QGeometryRenderer),
      buffer_(new Qt3DCore::QBuffer)
{
    constexpr ShaderInput vertexInputs[] = {{"vertexPosition", 3}, {"vertexNormal", 3}};
    auto* geometry = new QGeometry;
    addInputs(*geometry, bufferOf(mesh.vertices), vertexInputs, mesh.vertices.size(), 0);
    buffer_->setUsage(Qt3DCore::QBuffer::DynamicDraw);
    addInputs(*geometry, buffer_, inputs, 1, 1);
    auto* indices = new QAttribute(bufferOf(mesh.indices), QAttribute::UnsignedInt, 1,
                                   static_cast<unsigned>(mesh.indices.size()));
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);
    renderer_->setGeometry(geometry);
    entity_->addComponent(renderer_);
}

Batch::~Batch() = default;

void Batch::commit()
{
    entity_->setEnabled(count_ > 0);
    if (count_ == 0)
        return;
    buffer_->setData(std::exchange(instances_, {}));
    renderer_->setInstanceCount(std::exchange(count_, 0));
}

} // namespace simwright
