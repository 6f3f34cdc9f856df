#pragma once

#include "app/workbench/edit/Editor.h"
#include "app/workbench/view2d/PlanLayer.h"

#include <QSplitter>

class QActionGroup;
class QMenu;

namespace simwright {

class Banners;
class View2D;
class View3D;

/// The 2D and 3D views, alone or side by side, and the actions that move their cameras.
class ViewArea : public QSplitter {
    Q_OBJECT

public:
    enum class Mode { Plan, Perspective, Both };

    ViewArea(Workspace& workspace, Editor& editor, const PlanLayer& plans, Banners& banners);

    /// Without OpenGL it stays in 2D, and says why.
    void setMode(Mode mode);
    Mode mode() const { return mode_; }
    void fitAll();
    void fitSelection();
    /// From now on the level no longer follows the mode, until another scenario is opened.
    void keepLevel() { isLevelKept_ = true; }
    /// The view that is alone, or else the one used last.
    SceneView& currentView() const;
    std::vector<SceneView*> views() const;
    /// Stores the cameras with the scenario's file, for the next time that it is opened.
    void rememberCameras() const;

    /// Call it before `fillMenu`.
    void setCoverageAction(QAction* action);
    QAction* coverageAction() const { return coverage_; }
    void fillMenu(QMenu& menu);
    /// For a toolbar: the modes, fit, and layers.
    QList<QAction*> modeActions() const;
    QAction* fitAction() const { return fit_; }
    QAction* layersAction() const { return layers_; }

private:
    void suggestLevel();
    void revealSelection();
    void frame(SceneView& view) const;
    void follow();
    void setChasing(bool isOn);
    void chase();
    void listLayers(QMenu& menu);
    QString cameraKey(const SceneView& view) const;

    Workspace& workspace_;
    Editor& editor_;
    const PlanLayer& plans_;
    Banners& banners_;
    View2D* plan_;
    /// Made when first asked for.
    View3D* perspective_ = nullptr;
    Mode mode_ = Mode::Plan;
    QActionGroup* modes_;
    QAction* fit_ = nullptr;
    QAction* layers_ = nullptr;
    QAction* coverage_ = nullptr;
    QAction* follow_ = nullptr;
    QAction* chase_ = nullptr;
    /// The item of the body that the 3D view is behind.
    QString chased_;
    bool awaitsFraming_ = false;
    bool isLevelKept_ = false;
};

} // namespace simwright
