#pragma once

#include "app/workbench/studies/RunWindows.h"

#include <QObject>

class QAction;

namespace simwright {

class StudyWindow;
class Workspace;

/// Gives a main window its studies: the Study menu, the inspector's "Vary this", and study files.
/// It must go before that window does.
class Studies : public QObject {
    Q_OBJECT

public:
    explicit Studies(MainWindow& main);
    ~Studies() override;

    StudyWindow& window() { return *window_; }
    RunWindows& runWindows() { return runWindows_; }

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    QList<QAction*> openingActions();
    void addMenu(const QList<QAction*>& opening);
    void create(const QJsonObject& json);
    void askAndOpen(const QString& title, const QString& filter);
    /// False if it is neither a study nor results.
    bool open(const QString& path);
    void openExample(const QString& file);
    void openOwnScenario();
    void vary(const QStringList& paths);
    void openRun(std::size_t run);
    void apply(std::size_t variant);

    MainWindow& main_;
    Workspace& workspace_;
    RunWindows runWindows_;
    std::unique_ptr<StudyWindow> window_;
};

} // namespace simwright
