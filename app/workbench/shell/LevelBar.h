#pragma once

#include "app/workbench/model/Workspace.h"

#include <QTabBar>

class QMenu;

namespace simwright {

/// A tab for all levels and one for each, above the views. It is hidden in a world without levels.
class LevelBar : public QTabBar {
    Q_OBJECT

public:
    explicit LevelBar(Workspace& workspace, QWidget* parent = nullptr);

    void fillMenu(QMenu& menu);
    /// Chooses the tab of this name, whatever its case and spaces. Throws InputError if there is none.
    void choose(const QString& name);

signals:
    /// By the user, and not by the program.
    void levelPicked();

private:
    void refresh();
    void pick(int tab);

    Workspace& workspace_;
    QStringList names_;
    QList<QAction*> steps_;
};

} // namespace simwright
