#pragma once

#include <QScrollArea>

namespace simwright {

class ChartTile;
class Notice;

/// Lays charts out to fill its room: stacked where it is tall, side by side where it is low. Takes dropped
/// channels.
class ChartGrid : public QScrollArea {
    Q_OBJECT

public:
    explicit ChartGrid(QWidget* parent = nullptr);

    const std::vector<ChartTile*>& tiles() const { return tiles_; }
    /// Deletes the tiles that it had and no longer has.
    void setTiles(std::vector<ChartTile*> tiles);
    /// Scrolls to a chart's row.
    void reveal(const ChartTile& tile);

signals:
    /// `chart` is the id of the chart under the pointer, or empty for a new one.
    void dropped(const QString& chart, const QStringList& channels);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrange();
    void setDragging(bool dragging);
    ChartTile* tileAt(QPoint viewportPoint) const;

    std::vector<ChartTile*> tiles_;
    Notice* emptyHint_;
    /// Makes room for a new chart during a drag, when charts fill the grid.
    Notice* newChartZone_;
    QWidget* highlight_;
};

} // namespace simwright
