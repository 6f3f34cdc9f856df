#include "app/workbench/shell/ViewArea.h"

#include "app/workbench/edit/Picking.h"
#include "app/workbench/shell/Banners.h"
#include "app/workbench/shell/Framing.h"
#include "app/workbench/shell/RankingBoard.h"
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

    connect(&workspace.document, &Document::replaced, this, [this] {
        awaitsFraming_ = true;
        if (chase_)
            chase_->setChecked(false);
        isLevelKept_ = false;
    });
    connect(&workspace.stage, &Stage::previewChanged, this, [this] {
        if (!std::exchange(awaitsFraming_, false))
            return;
        suggestLevel();
        std::ranges::for_each(views(), [this](SceneView* view) { frame(*view); });
    });
    connect(&workspace.selection, &Selection::changed, this, [this] {
        if (!editor_.isHandling() && !workspace_.stage.levels().empty())
            revealSelection();
    });
    connect(&workspace, &Workspace::revealRequested, this, &ViewArea::revealSelection);
    connect(&workspace.run, &RunController::commandAnswered, this, [this](const QString& refusal) {
        if (!refusal.isEmpty())
            emit workspace_.announced(tr("Refused: %1").arg(refusal));
    });
    connect(&workspace.run, &RunController::cursorMoved, this, &ViewArea::follow);
    connect(&workspace.stage, &Stage::changed, this, &ViewArea::chase);
    connect(&workspace.selection, &Selection::changed, this, &ViewArea::chase);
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
    const bool isFirstIn3D = mode != Mode::Plan && !perspective_;
    if (isFirstIn3D) {
        if (QString reason; canShow3D(&reason)) {
            addWidget(perspective_ = new View3D(workspace_, editor_));
        } else {
            banners_.post("opengl", tr("%1 The scene is shown in 2D.").arg(reason));
            mode = Mode::Plan;
        }
    }
    mode_ = mode;
    // Someone who watches a run wants to go on seeing it.
    if (mode != Mode::Perspective || !workspace_.run.record())
        suggestLevel();
    if (isFirstIn3D && perspective_)
        frame(*perspective_);
    plan_->setVisible(mode != Mode::Perspective);
    if (perspective_)
        perspective_->setVisible(mode != Mode::Plan);
    setSizes({1000, 1000});
    modes_->actions().at(static_cast<int>(mode))->setChecked(true);
    currentView().setFocus();
}

/// A building is best known from outside in 3D, and by its sensors in a plan.
void ViewArea::suggestLevel()
{
    Stage& stage = workspace_.stage;
    if (!isLevelKept_ && workspace_.selection.items().isEmpty())
        stage.setLevel(mode_ == Mode::Perspective ? std::nullopt : busiestLevel(stage));
}

void ViewArea::revealSelection()
{
    if (const std::optional<LevelId> level = levelShowingSelection(workspace_, currentView().sight()))
        workspace_.stage.setLevel(level);
    const Bounds bounds = selectionBounds(workspace_, plans_);
    if (bounds.isEmpty())
        return;
    const Mesh box = tessellate(simwright::Box{bounds.size()});
    for (SceneView* view : views()) {
        QPolygonF pixels;
        for (const Vec3& corner : box->vertices) {
            if (const std::optional<QPointF> pixel = view->project(bounds.centre() + corner))
                pixels.append(*pixel);
        }
        if (pixels.isEmpty() || !pixels.boundingRect().adjusted(0, 0, 1, 1).intersects(view->rect()))
            view->centreOn(bounds.centre());
    }
}

void ViewArea::fitAll()
{
    if (chase_)
        chase_->setChecked(false);
    for (SceneView* view : views())
        view->fit(sceneBounds(workspace_.stage, plans_, view->sight()));
}

void ViewArea::fitSelection()
{
    const Bounds bounds = selectionBounds(workspace_, plans_);
    if (bounds.isEmpty())
        return;
    // One of a crowd is best seen among its neighbours.
    const bool isPart = workspace_.selection.picks() != workspace_.selection.items();
    const double sceneSize = sceneBounds(workspace_.stage, plans_, Sight::Plan).size().length();
    const Vec3 margin = Vec3{1, 1, 0} * std::min(isPart ? 6.0 : 1.0, sceneSize / 6);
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
    Bounds bounds = sceneBounds(workspace_.stage, plans_, view.sight());
    // On a whole storey, a few sensors close together would be one blot.
    Bounds sensors;
    for (const SensorMark& sensor : workspace_.stage.snapshot().sensors)
        sensors.add(sensor.pose.position);
    const double size = bounds.size().length();
    if (workspace_.stage.level() && !sensors.isEmpty() && sensors.size().length() < size / 20) {
        const Vec3 margin{size / 10, size / 30, 0};
        bounds = {sensors.low - margin, sensors.high + margin};
    }
    view.fit(bounds);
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
    // Paths and other drawings of the item stay put, so only its moving bodies, mounts and sensors count.
    const Snapshot& snapshot = workspace_.stage.snapshot();
    const Selection& selection = workspace_.selection;
    Bounds bounds;
    for (const std::size_t index : snapshot.movers) {
        if (const auto& body = snapshot.shapes[index]; selection.covers(body.item))
            bounds.add(body.pose.position);
    }
    const auto addMarks = [&](const auto& marks) {
        for (const auto& mark : marks) {
            if (selection.covers(mark.item))
                bounds.add(mark.pose.position);
        }
    };
    addMarks(snapshot.mounts);
    addMarks(snapshot.sensors);
    for (SceneView* view : views()) {
        if (!bounds.isEmpty() && (view->isPlan() || !chase_->isChecked()))
            view->centreOn(bounds.centre());
    }
}

void ViewArea::setChasing(bool isOn)
{
    chased_.clear();
    if (isOn && mode_ == Mode::Plan)
        setMode(Mode::Perspective);
    if (perspective_)
        perspective_->endChase();
    chase();
}

/// The selected moving body, or else the one chased so far, or else the first.
void ViewArea::chase()
{
    if (!chase_ || !chase_->isChecked() || !perspective_)
        return;
    const Snapshot& snapshot = workspace_.stage.snapshot();
    const auto body = std::ranges::max_element(snapshot.movers, {}, [&](std::size_t index) {
        const QString& item = snapshot.shapes[index].item;
        return std::pair(workspace_.selection.covers(item), item == chased_);
    });
    if (body == snapshot.movers.end())
        return;
    const auto& shape = snapshot.shapes[*body];
    chased_ = shape.item;
    perspective_->chase(shape.pose, boundsOf(std::get<Geometry>(shape.figure)).size().length());
}

void ViewArea::listLayers(QMenu& menu)
{
    menu.clear();
    QStringList layers = workspace_.stage.layerNames();
    if (workspace_.stage.showsRun()) {
        workspace_.stage.record()->read([&](const Catalog& catalog) {
            for (const TableTrack& table : catalog.tables) {
                if (RankingBoard::isRanking(table))
                    layers.append(table.name);
            }
        });
    }
    for (const QString& layer : std::as_const(layers)) {
        QAction* action =
            menu.addAction(layer.left(1).toUpper() + layer.mid(1).replace('&', "&&"), this,
                           [this, layer](bool shown) { workspace_.stage.setLayerShown(layer, shown); });
        action->setCheckable(true);
        action->setChecked(workspace_.stage.isLayerShown(layer));
    }
}

void ViewArea::setCoverageAction(QAction* action)
{
    coverage_ = action;
    connect(action, &QAction::triggered, this, &ViewArea::keepLevel);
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
    chase_ = menu.addAction(tr("Chase Camera"));
    chase_->setObjectName("chaseCamera");
    chase_->setShortcut(Qt::SHIFT | Qt::Key_C);
    chase_->setCheckable(true);
    connect(chase_, &QAction::toggled, this, &ViewArea::setChasing);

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
    menu.addAction(coverage_);
    QMenu* layers = menu.addMenu(icon("layers"), tr("Layers"));
    layers_ = layers->menuAction();
    connect(layers, &QMenu::aboutToShow, this, [this, layers] { listLayers(*layers); });
}

} // namespace simwright
