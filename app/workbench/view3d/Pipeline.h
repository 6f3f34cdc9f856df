#pragma once

#include <QHash>
#include <QImage>
#include <QOffscreenSurface>
#include <QSurfaceFormat>
#include <QVariant>

#include <map>
#include <memory>

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QClearBuffers;
class QParameter;
class QMaterial;
class QRenderCapture;
class QRenderSurfaceSelector;
class QRenderTarget;
class QRenderTargetSelector;
class QTechniqueFilter;
} // namespace Qt3DRender

namespace simwright {

/// In the order of drawing. Only opaque solids write depth, and the grid lies under everything.
enum class Pass { Grid, Opaque, Translucent, Strokes };

/// A draft has no smoothing of edges, which takes most of the time in software OpenGL.
enum class Finish { Draft, Smooth };

/// A Qt3D engine that draws off screen, one picture a call, and does nothing in between.
class Pipeline {
public:
    /// The OpenGL that the shaders need.
    static QSurfaceFormat format();

    Pipeline();
    ~Pipeline();

    /// An entity for the caller to give geometry to. It must be deleted before the pipeline.
    std::unique_ptr<Qt3DCore::QEntity> addEntity(Pass pass);
    /// Sets a uniform for every shader that has one of this name.
    void set(const QString& uniform, const QVariant& value);
    /// Null if OpenGL fails.
    QImage render(const QSize& size, const QColor& background, Finish finish);

private:
    void addPass(Pass pass, const QString& shader);
    QImage captureFrame();

    QOffscreenSurface surface_;
    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    // The engine owns the root, and the root all other nodes.
    Qt3DCore::QEntity* root_;
    Qt3DRender::QRenderSurfaceSelector* frameGraph_;
    Qt3DRender::QRenderTargetSelector* output_ = nullptr;
    Qt3DRender::QTechniqueFilter* passes_ = nullptr;
    Qt3DRender::QClearBuffers* clear_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    std::map<Finish, Qt3DRender::QRenderTarget*> targets_;
    std::map<Pass, Qt3DRender::QMaterial*> materials_;
    QHash<QString, Qt3DRender::QParameter*> uniforms_;
    bool isWarm_ = false;
};

} // namespace simwright
