#pragma once

#include "app/workbench/edit/Editor.h"
#include "app/workbench/view2d/PlanLayer.h"

class QAction;
class QMenu;

namespace simwright {

class Banners;
class ViewArea;

/// The Add menu: sensors, objects and commands, and what users bring: logs, floor plans and lists of
/// positions.
class AddActions : public QObject {
    Q_OBJECT

public:
    AddActions(Workspace& workspace, Editor& editor, PlanLayer& plans, ViewArea& views, Banners& banners,
               QMenu& menu, std::function<QString()> sensorType, QWidget* window);

    void askForLog();
    /// Without `ask`, it takes what the reader detects and shows no preview.
    void addLog(const QString& file, bool ask);
    void addPlan(const QString& file);
    QList<QAction*> contextActions() const { return {scalePlan_, tracePlan_, importSettings_}; }

signals:
    void logAttached();

private:
    void listTypes(QMenu& menu, const QString& list);
    void askForSensorPositions();
    void scalePlan();
    void tracePlan();
    /// The selected plan, or else the only one.
    const PlanLayer::Placement* currentPlan() const;
    void refresh();

    Workspace& workspace_;
    Editor& editor_;
    PlanLayer& plans_;
    ViewArea& views_;
    Banners& banners_;
    std::function<QString()> sensorType_;
    QWidget* window_;
    std::vector<std::pair<QMenu*, QString>> typeMenus_;
    QString listedWorld_;
    QAction* scalePlan_;
    QAction* tracePlan_;
    QAction* importSettings_;
};

} // namespace simwright
