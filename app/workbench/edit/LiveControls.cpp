#include "app/workbench/edit/LiveControls.h"

#include "app/workbench/edit/Picking.h"
#include "app/workbench/style/Theme.h"

#include <QCoreApplication>
#include <QHelpEvent>
#include <QToolTip>

namespace simwright {

const ControlMark* liveControlUnder(const Workspace& workspace, const SceneView& view, const QPointF& pixel)
{
    const bool isLive = workspace.run.isLive() && workspace.stage.showsRun();
    return isLive ? controlUnder(workspace.stage.snapshot(view.sight()), view, pixel) : nullptr;
}

QString hintFor(const ControlMark& mark)
{
    return QCoreApplication::translate("LiveControls", "%1: %2. Click for %3.")
        .arg(mark.control->name, mark.state()->label, mark.nextState()->label);
}

void showControlTip(const Workspace& workspace, const QHelpEvent& event, SceneView& view)
{
    const ControlMark* control = liveControlUnder(workspace, view, event.pos());
    // The tip goes as soon as the pointer leaves, since the next control may be a few pixels away.
    QToolTip::showText(event.globalPos(), control ? plainTip(hintFor(*control)) : QString(), &view,
                       QRect(event.pos() - QPoint(2, 2), QSize(5, 5)));
}

} // namespace simwright
