#include "app/workbench/view3d/Pipeline.h"
#include "app/workbench/view3d/View3D.h"

#include <QOpenGLContext>

namespace simwright {
namespace {

/// Qt3D crashes if it is started without this.
bool hasContext(const QSurfaceFormat& format)
{
    QOffscreenSurface surface;
    QOpenGLContext context;
    context.setFormat(format);
    if (!context.create() || context.isOpenGLES() || context.format().version() < format.version())
        return false;
    surface.setFormat(format);
    surface.create();
    return context.makeCurrent(&surface);
}

/// Some platforms give a context in which nothing can be drawn.
bool drawsPictures()
{
    const QColor color = Qt::green;
    const QImage picture = Pipeline().render({4, 4}, color, Finish::Smooth);
    return !picture.isNull() && picture.pixelColor(0, 0) == color;
}

} // namespace

bool canShow3D(QString* reason)
{
    const QSurfaceFormat needed = Pipeline::format();
    static const bool works = hasContext(needed) && drawsPictures();
    if (reason && !works) {
        *reason = View3D::tr("The 3D view needs OpenGL %1.%2, which this display does not offer.")
                      .arg(needed.majorVersion())
                      .arg(needed.minorVersion());
    }
    return works;
}

} // namespace simwright
