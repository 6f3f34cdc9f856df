#pragma once

#include "app/workbench/view3d/OrbitCamera.h"
#include "app/workbench/view3d/SolidBatches.h"

namespace simwright {

class Selection;

/// Draws solids, lines and points over a ground grid, in the theme's colours. Needs `canShow3D`.
class SceneRenderer {
public:
    SceneRenderer();

    /// The shapes, the selection or the theme differ from those of the last picture.
    void invalidate() { origin_.reset(); }
    /// The picture has `pixelRatio` pixels for each of the camera's. It is null if OpenGL fails.
    QImage render(const Shapes& shapes, const Selection& selection, const OrbitCamera& camera,
                  double pixelRatio, Finish finish, const Shapes& readings = {});

private:
    void add(const Shapes& shapes, const Selection& selection);
    void setCamera(const OrbitCamera& camera, double pixelRatio);
    void setGrid(const OrbitCamera& camera);

    Pipeline pipeline_;
    SolidBatches solids_{pipeline_};
    Batch strokes_;
    Batch grid_;
    /// What the uploaded positions count from. Near the camera's target, single precision is enough.
    std::optional<Vec3> origin_;
};

} // namespace simwright
