#pragma once

#include "app/workbench/charts/Chart.h"
#include "app/workbench/charts/ChartBook.h"

class QMenu;

namespace simwright {

/// One of the scenario's charts, with the menu that edits it.
class ChartTile : public Chart {
    Q_OBJECT

public:
    ChartTile(Workspace& workspace, ChartBook& book, TimeAxis& axis, QWidget* parent = nullptr);

    const ChartEntry& entry() const { return entry_; }
    void setEntry(const ChartEntry& entry);
    /// Parented to the tile, and deleted once it closes.
    QMenu* createMenu();

protected:
    PlotContent content(int columns) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void addChannelMenus(QMenu& menu);
    void rename();

    Workspace& workspace_;
    ChartBook& book_;
    ChartEntry entry_;
    /// Where a plain press may turn out to be a click.
    std::optional<QPointF> pressedAt_;
};

} // namespace simwright
