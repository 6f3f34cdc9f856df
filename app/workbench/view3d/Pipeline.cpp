#include "app/workbench/view3d/Pipeline.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QTexture>

namespace simwright {
namespace {

using namespace Qt3DRender;

constexpr int samplesPerPixel = 4;

/// Qt3D hears of a node when it gets its parent, which must not be before it is fully constructed.
template <class Node>
Node* childOf(Qt3DCore::QNode* parent)
{
    auto* node = new Node;
    node->setParent(parent);
    return node;
}

QRenderTarget* makeTarget(Finish finish, Qt3DCore::QNode* parent)
{
    auto* target = childOf<QRenderTarget>(parent);
    for (const auto& [point, format] : {std::pair(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm),
                                        std::pair(QRenderTargetOutput::Depth, QAbstractTexture::D24)}) {
        QAbstractTexture* texture = nullptr;
        if (finish == Finish::Smooth) {
            texture = new QTexture2DMultisample;
            texture->setSamples(samplesPerPixel);
        } else {
            texture = new QTexture2D;
        }
        texture->setFormat(format);
        auto* output = new QRenderTargetOutput;
        output->setAttachmentPoint(point);
        output->setTexture(texture);
        target->addOutput(output);
    }
    return target;
}

QRenderPass* makeRenderPass(Pass pass, const QString& shader)
{
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource("qrc:/shaders/" + shader + ".vert"));
    program->setFragmentShaderCode(QShaderProgram::loadSource("qrc:/shaders/" + shader + ".frag"));
    auto* renderPass = new QRenderPass;
    renderPass->setShaderProgram(program);

    auto* bothSides = new QCullFace;
    bothSides->setMode(QCullFace::NoCulling);
    renderPass->addRenderState(bothSides);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(pass == Pass::Grid ? QDepthTest::Always : QDepthTest::LessOrEqual);
    renderPass->addRenderState(depthTest);
    if (pass != Pass::Opaque)
        renderPass->addRenderState(new QNoDepthMask);
    if (pass == Pass::Translucent || pass == Pass::Strokes) {
        auto* blend = new QBlendEquationArguments;
        blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        // The picture itself stays opaque.
        blend->setSourceAlpha(QBlendEquationArguments::Zero);
        blend->setDestinationAlpha(QBlendEquationArguments::One);
        renderPass->addRenderState(blend);
        renderPass->addRenderState(new QBlendEquation);
    }
    return renderPass;
}

} // namespace

QSurfaceFormat Pipeline::format()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

Pipeline::Pipeline() : root_(new Qt3DCore::QEntity), frameGraph_(new QRenderSurfaceSelector)
{
    // The default renderer, RHI, draws nothing for these shaders. Qt3D makes its context in the default
    // format.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat::setDefaultFormat(format());
    surface_.setFormat(format());
    surface_.create();

    frameGraph_->setSurface(&surface_);
    for (const Finish finish : {Finish::Draft, Finish::Smooth})
        targets_[finish] = makeTarget(finish, root_);
    output_ = childOf<QRenderTargetSelector>(frameGraph_);
    clear_ = childOf<QClearBuffers>(output_);
    clear_->setBuffers(QClearBuffers::ColorDepthBuffer);
    childOf<QNoDraw>(clear_);
    passes_ = childOf<QTechniqueFilter>(output_);
    addPass(Pass::Grid, "grid");
    addPass(Pass::Opaque, "solid");
    addPass(Pass::Translucent, "solid");
    addPass(Pass::Strokes, "stroke");
    capture_ = childOf<QRenderCapture>(output_);
    childOf<QNoDraw>(capture_);

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(frameGraph_);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    root_->addComponent(settings);

    engine_ = std::make_unique<Qt3DCore::QAspectEngine>();
    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new QRenderAspect);
    engine_->setRootEntity(Qt3DCore::QEntityPtr(root_));
}

Pipeline::~Pipeline() = default;

void Pipeline::addPass(Pass pass, const QString& shader)
{
    auto* key = childOf<QFilterKey>(root_);
    key->setName("pass");
    key->setValue(static_cast<int>(pass));
    childOf<QRenderPassFilter>(passes_)->addMatch(key);
    QRenderPass* renderPass = makeRenderPass(pass, shader);
    renderPass->addFilterKey(key);

    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(format().majorVersion());
    technique->graphicsApiFilter()->setMinorVersion(format().minorVersion());
    technique->addRenderPass(renderPass);
    auto* effect = new QEffect;
    effect->addTechnique(technique);
    materials_[pass] = childOf<QMaterial>(root_);
    materials_[pass]->setEffect(effect);
}

std::unique_ptr<Qt3DCore::QEntity> Pipeline::addEntity(Pass pass)
{
    std::unique_ptr<Qt3DCore::QEntity> entity(childOf<Qt3DCore::QEntity>(root_));
    entity->addComponent(materials_.at(pass));
    return entity;
}

void Pipeline::set(const QString& uniform, const QVariant& value)
{
    QParameter*& parameter = uniforms_[uniform];
    if (!parameter) {
        parameter = new QParameter(uniform, value);
        passes_->addParameter(parameter);
    }
    parameter->setValue(value);
}

QImage Pipeline::render(const QSize& size, const QColor& background, Finish finish)
{
    frameGraph_->setExternalRenderTargetSize(size);
    output_->setTarget(targets_.at(finish));
    for (const QRenderTargetOutput* attachment : output_->target()->outputs())
        attachment->texture()->setSize(size.width(), size.height());
    clear_->setClearColor(background);
    // The first frames start OpenGL and compile the shaders, and draw nothing.
    if (!std::exchange(isWarm_, true))
        captureFrame();
    return captureFrame();
}

QImage Pipeline::captureFrame()
{
    // One frame draws and the next hands the picture over.
    constexpr int mostFrames = 10;
    const std::unique_ptr<QRenderCaptureReply> reply(capture_->requestCapture());
    for (int frame = 0; frame < mostFrames && !reply->isComplete(); ++frame)
        engine_->processFrame();
    return reply->image();
}

} // namespace simwright
