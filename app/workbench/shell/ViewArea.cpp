#include "app/workbench/shell/ViewArea.h"

#include "app/workbench/edit/Picking.h"
#include "app/workbench/shell/Banners.h"
#include "app/workbench/style/Theme.h"
#include "app/workbench/view2d/View2D.h"
#include "app/workbench/view3d/View3D.h"

#include <QActionGroup>
#include <QCryptographicHash>
#include <QMenu>
#include <QSettings>

namespace simwright {

ViewArea::ViewArea(Workspace& workspace, Editor& editor, const PlanLayer& plans, Banners& banners)
    : workspace_(workspace),
      editor_(editor),
      plans_(plans),
      banners_(banners),
      plan_(new View2D(workspace, editor, plans)),
      modes_(new QActionGroup(this))
{
    addWidget(plan_);
    setChildrenCollapsible(false);
    const auto addMode = [this](const QString& text, Qt::Key key, Mode mode) {
        QAction* action = modes_->addAction(text);
        action->setCheckable(true);
        action->setShortcut(Qt::CTRL | key);
        connect(action, &QAction::triggered, this, [this, mode] { setMode(mode); });
    };
    addMode(tr("2D"), Qt::Key_1, Mode::Plan);
    addMode(tr("3D"), Qt::Key_2, Mode::Perspective);
    addMode(tr("Both"), Qt::Key_3, Mode::Both);
    setMode(Mode::Plan);

    connect(&workspace.document, &Document::replaced, this, [this] { awaitsFraming_ = true; });
    connect(&workspace.stage, &Stage::previewChanged, this, [this] {
        if (std::exchange(awaitsFraming_, false))
            std::ranges::for_each(views(), [this](SceneView* view) { frame(*view); });
    });
    connect(&workspace.run, &RunController::cursorMoved, this, &ViewArea::follow);
}

std::vector<SceneView*> ViewArea::views() const
{
    return perspective_ ? std::vector<SceneView*>{plan_, perspective_} : std::vector<SceneView*>{plan_};
}

SceneView& ViewArea::currentView() const
{
    if (mode_ == Mode::Perspective || (mode_ == Mode::Both && focusWidget() == perspective_))
        return *perspective_;
    return *plan_;
}

QList<QAction*> ViewArea::modeActions() const
{
    return modes_->actions();
}

void ViewArea::setMode(Mode mode)
{
    if (mode != Mode::Plan && !perspective_) {
        if (QString reason; canShow3D(&reason)) {
            addWidget(perspective_ = new View3D(workspace_, editor_));
            frame(*perspective_);
        } else {
            banners_.post("opengl", tr("%1 The scene is shown in 2D.").arg(reason));
            mode = Mode::Plan;
        }
    }
    mode_ = mode;
    plan_->setVisible(mode != Mode::Perspective);
    if (perspective_)
        perspective_->setVisible(mode != Mode::Plan);
    setSizes({1000, 1000});
    modes_->actions().at(static_cast<int>(mode))->setChecked(true);
    currentView().setFocus();
}

Bounds ViewArea::boundsWhere(const std::function<bool(const QString&)>& wanted) const
{
    Bounds bounds = boundsOf(workspace_.stage.snapshot(), wanted);
    bounds.add(plans_.bounds(wanted));
    return bounds;
}

Bounds ViewArea::sceneBounds() const
{
    // A floor, which is no item, may be far larger than what stands on it.
    const Bounds items = boundsWhere([](const QString& item) { return !item.isEmpty(); });
    return items.size().length() > 0.5 && !items.isEmpty() ? items
                                                           : boundsWhere([](const QString&) { return true; });
}

void ViewArea::fitAll()
{
    for (SceneView* view : views())
        view->fit(sceneBounds());
}

void ViewArea::fitSelection()
{
    Bounds bounds = boundsWhere([this](const QString& item) { return workspace_.selection.covers(item); });
    if (bounds.isEmpty())
        return;
    const Vec3 margin{1, 1, 0};
    for (SceneView* view : views())
        view->fit({bounds.low - margin, bounds.high + margin});
}

QString ViewArea::cameraKey(const SceneView& view) const
{
    const QByteArray name =
        QCryptographicHash::hash(workspace_.document.file().toUtf8(), QCryptographicHash::Sha1).toHex();
    return "cameras/" + name + (view.isPlan() ? "-2d" : "-3d");
}

void ViewArea::frame(SceneView& view) const
{
    view.fit(sceneBounds());
    if (const QVariantList camera = QSettings().value(cameraKey(view)).toList(); !camera.isEmpty())
        view.restoreCamera(camera);
}

void ViewArea::rememberCameras() const
{
    if (workspace_.document.file().isEmpty())
        return;
    for (const SceneView* view : views())
        QSettings().setValue(cameraKey(*view), view->saveCamera());
}

void ViewArea::follow()
{
    if (!follow_ || !follow_->isChecked())
        return;
    // Paths and other drawings of the item stay put, so only its mount or sensor counts.
    const Snapshot& snapshot = workspace_.stage.snapshot();
    const Bounds bounds = boundsOf(Snapshot{{}, {}, snapshot.mounts, snapshot.sensors},
                                   [this](const QString& item) { return workspace_.selection.covers(item); });
    for (SceneView* view : views()) {
        if (!bounds.isEmpty())
            view->centreOn(bounds.centre());
    }
}

void ViewArea::listLayers(QMenu& menu)
{
    menu.clear();
    for (const QString& layer : workspace_.stage.layerNames()) {
        QAction* action =
            menu.addAction(layer.left(1).toUpper() + layer.mid(1).replace('&', "&&"), this,
                           [this, layer](bool shown) { workspace_.stage.setLayerShown(layer, shown); });
        action->setCheckable(true);
        action->setChecked(workspace_.stage.isLayerShown(layer));
    }
}

void ViewArea::fillMenu(QMenu& menu)
{
    menu.addActions(modes_->actions());
    menu.addSeparator();
    fit_ = menu.addAction(icon("fit"), tr("Fit All"), Qt::CTRL | Qt::Key_0, this, &ViewArea::fitAll);
    fit_->setIconText(tr("Fit"));
    menu.addAction(tr("Fit Selection"), Qt::Key_F, this, &ViewArea::fitSelection);
    follow_ = menu.addAction(tr("Follow Selection"), Qt::SHIFT | Qt::Key_F, this, &ViewArea::follow);
    follow_->setCheckable(true);

    QMenu* standpoints = menu.addMenu(tr("Look From"));
    using Standpoint = View3D::Standpoint;
    for (const auto& [text, standpoint] :
         {std::pair(tr("Corner"), Standpoint::Isometric), std::pair(tr("Top"), Standpoint::Top),
          std::pair(tr("Front"), Standpoint::Front), std::pair(tr("Side"), Standpoint::Side)}) {
        standpoints->addAction(text, this, [this, from = standpoint] {
            if (mode_ == Mode::Plan)
                setMode(Mode::Perspective);
            if (perspective_)
                perspective_->lookFrom(from);
        });
    }
    QMenu* layers = menu.addMenu(icon("layers"), tr("Layers"));
    layers_ = layers->menuAction();
    connect(layers, &QMenu::aboutToShow, this, [this, layers] { listLayers(*layers); });
}

} // namespace simwright
