#pragma once

#include "app/workbench/model/Workspace.h"
#include "app/workbench/shell/Recovery.h"

#include <QFileSystemWatcher>

namespace simwright {

class Banners;

/// New, open and save, and all that guards the user's work around them. A failure leaves the open scenario as
/// it is.
class ScenarioFiles : public QObject {
    Q_OBJECT

public:
    ScenarioFiles(Workspace& workspace, Banners& banners, QWidget* window);

    void newScenario(const QString& worldType);
    /// A scenario, a recording, or a file that an importer knows.
    bool open(const QString& file);
    /// The same, but it first asks for the importer's options, if there are any. They start as `options`.
    bool openWithOptions(const QString& file, const QJsonObject& options = {});
    /// Opens a copy, which Save will ask a name for.
    void openExample(const QString& file);
    bool save();
    bool saveAs();
    void close();
    /// Offers to save changes. False if the user cancels.
    bool confirmLeaving();
    void offerRecovery();
    /// Before something that may crash.
    void keepRecoveryCopy() { recovery_.write(); }
    /// Opens a scenario that is at hand, without asking about the open one.
    void replace(const Scenario& scenario, const QString& file);

    static QStringList recentFiles();
    void remember(const QString& file);

signals:
    void recentChanged();
    /// The open scenario is about to make way for another, or for none.
    void leaving();

private:
    void load(const QString& file, bool asCopy, const QJsonObject& options = {});
    /// Null unless the file is to be imported, by an importer that has options.
    const PluginInfo* importerWithOptions(const QString& file) const;
    void offerOptions(const QString& file, const QJsonObject& options);
    bool saveTo(const QString& file);
    void watch();
    void checkDisk();

    Workspace& workspace_;
    Banners& banners_;
    QWidget* window_;
    Recovery recovery_;
    QFileSystemWatcher watcher_;
    QByteArray onDisk_;
};

} // namespace simwright
