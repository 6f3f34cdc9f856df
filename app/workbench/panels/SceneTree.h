#pragma once

#include "app/workbench/model/Workspace.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace simwright {

/// Everything in the scenario, by kind, with a filter.
class SceneTree : public QWidget {
    Q_OBJECT

public:
    /// `addMenu` opens from the button beside the filter.
    SceneTree(Workspace& workspace, QMenu* addMenu, QWidget* parent = nullptr);

    void renameSelected();

signals:
    void contextMenuRequested(const QPoint& globalPosition);
    void activated(const QString& path);

private:
    struct Node {
        /// Empty for a heading, which cannot be selected.
        std::optional<QString> path;
        QString name;
        QString detail;
        QString icon;
        int depth = 0;
        bool dimmed = false;

        bool operator==(const Node&) const = default;
    };

    /// For each scenario path, the items of its parts in the layout.
    QMap<QString, QStringList> parts() const;
    std::vector<Node> nodes() const;
    void rebuild();
    void showSelection();
    void takeSelection();
    bool applyFilter(QTreeWidgetItem* item, bool parentMatches);

    Workspace& workspace_;
    QLineEdit* filter_;
    QTreeWidget* tree_;
    std::vector<Node> shown_;
    QHash<QString, QTreeWidgetItem*> items_;
    bool syncing_ = false;
};

} // namespace simwright
