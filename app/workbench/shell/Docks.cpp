#include "app/workbench/shell/Docks.h"

#include "app/workbench/charts/ChartsPanel.h"
#include "app/workbench/compare/ComparePanel.h"
#include "app/workbench/compare/LivePanel.h"
#include "app/workbench/panels/ControlsPanel.h"
#include "app/workbench/panels/Inspector.h"
#include "app/workbench/panels/PluginsPanel.h"
#include "app/workbench/panels/ProblemsPanel.h"
#include "app/workbench/panels/ResultsPanel.h"
#include "app/workbench/panels/SceneTree.h"
#include "app/workbench/panels/SensorPalette.h"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>

namespace simwright {

Docks::Docks(QMainWindow& window, Workspace& workspace, QMenu* addMenu)
    : tree(new SceneTree(workspace, addMenu)),
      palette(new SensorPalette(workspace.document.registry())),
      compare(new ComparePanel(workspace)),
      problems(new ProblemsPanel(workspace)),
      controls(new ControlsPanel(workspace)),
      charts(new ChartsPanel(workspace)),
      results(new ResultsPanel(workspace))
{
    const auto add = [&](const char* title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(QObject::tr(title), &window);
        dock->setObjectName(QStringLiteral("dock ") + title);
        dock->setWidget(panel);
        window.addDockWidget(area, dock);
        return all.emplace_back(dock);
    };
    // The inspector needs the full height, and the charts the width under the tree.
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::South);
    add("Scene", tree, Qt::LeftDockWidgetArea);
    add("Sensor Palette", palette, Qt::LeftDockWidgetArea);
    add("Inspector", new Inspector(workspace), Qt::RightDockWidgetArea);
    QDockWidget* live = add("Live Controls", controls, Qt::RightDockWidgetArea);
    QObject::connect(controls, &ControlsPanel::availabilityChanged, live,
                     [live, panel = controls] { live->setVisible(panel->hasControls()); });
    QDockWidget* front = add("Charts", charts, Qt::BottomDockWidgetArea);
    for (const auto& [title, panel] : std::initializer_list<std::pair<const char*, QWidget*>>{
             {"Compare", compare},
             {"Live Log", createLivePanel(workspace)},
             {"Results", results},
             {"Problems", problems},
             {"Plugins", new PluginsPanel(workspace.document.registry())}})
        window.tabifyDockWidget(front, add(title, panel, Qt::BottomDockWidgetArea));
    front->raise();
}

void Docks::fitTo(QMainWindow& window) const
{
    const auto dockOf = [](const QWidget* panel) { return static_cast<QDockWidget*>(panel->parentWidget()); };
    dockOf(controls)->setVisible(controls->hasControls());
    const int bottom = window.height() * 35 / 100;
    const int sensors = palette->sizeHint().height() + 24;
    window.resizeDocks({dockOf(tree)}, {window.fontMetrics().horizontalAdvance('0') * 32}, Qt::Horizontal);
    window.resizeDocks({dockOf(compare)}, {bottom}, Qt::Vertical);
    window.layout()->activate();
    window.resizeDocks({dockOf(tree), dockOf(palette)}, {window.centralWidget()->height() - sensors, sensors},
                       Qt::Vertical);
    window.resizeDocks({dockOf(compare)}, {bottom}, Qt::Vertical);
}

void Docks::reveal(QWidget* panel)
{
    panel->parentWidget()->show();
    panel->parentWidget()->raise();
}

} // namespace simwright
