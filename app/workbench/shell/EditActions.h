#pragma once

#include "app/workbench/edit/Editor.h"

class QAction;
class QMenu;

namespace simwright {

class SceneTree;
class ViewArea;

/// The Edit menu, and the context menu of the selection.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(Workspace& workspace, const Editor& editor, SceneTree& tree, ViewArea& views, QMenu& menu,
                QWidget* window);

    QList<QAction*> undoActions() const { return {undo_, redo_}; }
    /// `extras` are further actions, of which it shows the enabled ones. `pointedAt` may be empty.
    void showContextMenu(const QPoint& globalPosition, const QList<QAction*>& extras,
                         const QString& pointedAt);

private:
    void refresh();
    void selectAll();
    void addFaultMenu(QMenu& menu, const QStringList& items);

    Workspace& workspace_;
    ViewArea& views_;
    QWidget* window_;
    QAction* undo_;
    QAction* redo_;
    QAction* paste_;
    QAction* rename_;
    QAction* breakApart_;
    QAction* delete_;
    /// Cut, copy and duplicate, which need whole entries.
    QList<QAction*> copying_;
};

} // namespace simwright
