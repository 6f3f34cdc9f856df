#include "app/workbench/view3d/Pipeline.h"
#include "app/workbench/view3d/View3D.h"

#include <QOpenGLContext>

namespace simwright {
namespace {

/// Empty if nothing is missing.
QString findObstacle()
{
    const QSurfaceFormat needed = Pipeline::format();
    QString missing = View3D::tr("The 3D view needs OpenGL %1.%2, which this display does not offer.")
                          .arg(needed.majorVersion())
                          .arg(needed.minorVersion());
    QOpenGLContext context;
    context.setFormat(needed);
    if (!context.create() || context.isOpenGLES() || context.format().version() < needed.version())
        return missing;
    QOffscreenSurface surface;
    surface.setFormat(needed);
    surface.create();
    if (!context.makeCurrent(&surface))
        return missing;
    context.doneCurrent();
    return {};
}

} // namespace

bool canShow3D(QString* reason)
{
    static const QString obstacle = findObstacle();
    if (reason)
        *reason = obstacle;
    return obstacle.isEmpty();
}

} // namespace simwright
