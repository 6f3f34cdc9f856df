#pragma once

#include "app/workbench/authoring/PluginGuard.h"
#include "app/workbench/shell/MainWindow.h"
#include "app/workbench/studies/Studies.h"

#include <QTimer>

namespace simwright {

/// The plugins, and the windows that are made from them. A registry never changes, so when a plugin is
/// rebuilt, a new window with a new registry takes over the user's work.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// For a user, it first asks about plugins that have crashed.
    explicit Workbench(MainWindow::Audience audience);

    /// Both last until `reloaded`.
    MainWindow& window() { return current_->window; }
    Studies& studies() { return current_->studies; }

signals:
    void reloaded();

private:
    struct Generation {
        explicit Generation(MainWindow::Audience audience) : window(registry, audience) {}

        Registry registry{Registry::defaultFolders()};
        MainWindow window;
        Studies studies{window};
    };

    void addMenu();
    void newPlugin();
    void lookForBuilds();
    void reload();
    void tellWhatChanged(const QStringList& before);

    std::optional<PluginGuard> guard_;
    /// The build stamps of the user's plugins: as loaded, at the last look, and when a reload was last
    /// offered.
    QStringList loaded_;
    QStringList seen_;
    QStringList offered_;
    std::unique_ptr<Generation> current_;
    QTimer timer_;
};

} // namespace simwright
