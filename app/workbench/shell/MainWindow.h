#pragma once

#include "app/workbench/edit/Editor.h"
#include "app/workbench/view2d/PlanLayer.h"

#include <QMainWindow>

class QStackedWidget;

namespace simwright {

class AddActions;
class Banners;
class LevelBar;
class ScenarioFiles;
class ViewArea;
class WelcomePage;
struct Docks;

/// Wires the views, panels and menus to one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum class Audience {
        /// Restores and stores the user's settings, and asks when in doubt.
        User,
        /// Never prompts, and leaves the settings alone.
        Script,
    };

    explicit MainWindow(const Registry& registry, Audience audience = Audience::User);
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    ViewArea& views() { return *views_; }
    LevelBar& levels() { return *levels_; }
    /// Opens scenarios, and adds logs and floor plans to the open one.
    void openFiles(const QStringList& files);
    /// `opener` sees each file first, and returns whether it has dealt with it. It may throw InputError.
    void setOpener(std::function<bool(const QString&)> opener) { opener_ = std::move(opener); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildMenusAndPanels();
    QList<QAction*> buildFileMenu(QMenu& menu);
    void buildViewMenu(QMenu& menu);
    void buildHelpMenu(QMenu& menu);
    void connectWorkspace();
    enum class Options { Default, Asked };
    void openFile(const QString& file, Options options = Options::Default);
    void showVerdict();
    void showUnbuiltEdit();
    bool prefersAttaching(const QString& file);
    void askFileAndOpen();
    void resetLayout();
    void showPage();
    void showTitle();

    Audience audience_;
    Workspace workspace_;
    Editor editor_{workspace_};
    PlanLayer plans_{workspace_};
    Banners* banners_;
    LevelBar* levels_;
    ViewArea* views_;
    WelcomePage* welcome_;
    QStackedWidget* pages_;
    ScenarioFiles* files_;
    AddActions* adding_ = nullptr;
    std::unique_ptr<Docks> docks_;
    /// What is of no use on the welcome page.
    QList<QAction*> needScenario_;
    std::function<bool(const QString&)> opener_;
    QByteArray firstLayout_;
    /// Kept while the welcome page hides the panels.
    QByteArray layout_;
    /// Why the run failed, as last shown.
    QStringList failures_;
    bool isLaidOut_ = false;
};

} // namespace simwright
