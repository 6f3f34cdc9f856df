#include "app/workbench/charts/ChartGrid.h"

#include "app/workbench/charts/ChannelList.h"
#include "app/workbench/charts/ChartTile.h"
#include "app/workbench/charts/Timeline.h"
#include "app/workbench/charts/Tools.h"

#include <QDropEvent>
#include <QRubberBand>
#include <QScrollBar>

namespace simwright {
namespace {

constexpr QSize leastTile(260, 165);
/// Charts get this low if that brings them all into view.
constexpr int leastSqueezedHeight = 130;
constexpr int gap = 3;
constexpr int zoneWidth = 90;

bool hasManyBands(const ChartTile& tile)
{
    const auto& timeline = tile.chartData().frame.timeline;
    return timeline && timeline->bands().size() > 1;
}

} // namespace

ChartGrid::ChartGrid(QWidget* parent)
    : QScrollArea(parent), emptyHint_(new Notice("chartsHint")), newChartZone_(new Notice("newChartZone"))
{
    setObjectName("chartGrid");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAcceptDrops(true);
    setWidget(new QWidget);
    for (Notice* notice : {emptyHint_, newChartZone_}) {
        notice->setParent(viewport());
        notice->setAlignment(Qt::AlignCenter);
        notice->setWordWrap(true);
    }
    highlight_ = new QRubberBand(QRubberBand::Rectangle, viewport());
    highlight_->hide();
}

void ChartGrid::setTiles(std::vector<ChartTile*> tiles)
{
    for (ChartTile* old : tiles_) {
        if (std::ranges::count(tiles, old) == 0) {
            old->hide();
            old->deleteLater();
        }
    }
    const bool grewByOne = tiles.size() == tiles_.size() + 1 && std::ranges::count(tiles_, tiles.back()) == 0;
    tiles_ = std::move(tiles);
    arrange();
    for (ChartTile* tile : tiles_)
        tile->show();
    if (grewByOne)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    emptyHint_->say(tiles_.empty()
                        ? tr("Place a sensor and it gets a chart, or drag channels here from the list")
                        : QString(),
                    Notice::Tone::Hint);
}

void ChartGrid::reveal(const ChartTile& tile)
{
    if (!viewport()->rect().contains(tile.geometry().translated(widget()->pos())))
        verticalScrollBar()->setValue(tile.y());
}

void ChartGrid::arrange()
{
    const QRect whole = viewport()->rect();
    emptyHint_->setGeometry(whole);
    newChartZone_->setGeometry(whole.adjusted(whole.width() - zoneWidth, 0, 0, 0));

    const int count = std::max(1, static_cast<int>(tiles_.size()));
    // From the outer width, which does not change as the scroll bar comes and goes.
    const int mostColumns = std::max(1, width() / leastTile.width());
    const int rowsForAll = (count + mostColumns - 1) / mostColumns;
    const int rowsInView = std::max(
        {1, height() / leastTile.height(), rowsForAll <= height() / leastSqueezedHeight ? rowsForAll : 1});
    const int columns = std::min((count + rowsInView - 1) / rowsInView, mostColumns);
    const int rows = (count + columns - 1) / columns;
    const int rowHeight = (whole.height() + gap) / std::min(rows, rowsInView);
    const int room = whole.width() - (newChartZone_->isHidden() ? 0 : zoneWidth);

    widget()->resize(room, rows * rowHeight - gap);
    verticalScrollBar()->setSingleStep(rowHeight / 3);
    // A timeline in front needs the height more than a short last row needs the width.
    const bool isFirstTall = rows == 2 && rowsInView >= 2 && count < 2 * columns && hasManyBands(*tiles_[0]);
    int index = 0;
    for (ChartTile* tile : tiles_) {
        index += isFirstTall && index == columns ? 1 : 0;
        const int columnWidth =
            (room + gap) / (isFirstTall ? columns : std::min(columns, count - index / columns * columns));
        tile->setGeometry(index % columns * columnWidth, index / columns * rowHeight, columnWidth - gap,
                          (isFirstTall && index == 0 ? 2 : 1) * rowHeight - gap);
        ++index;
    }
}

void ChartGrid::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    arrange();
}

ChartTile* ChartGrid::tileAt(QPoint viewportPoint) const
{
    const auto found = std::ranges::find_if(tiles_, [&](const ChartTile* tile) {
        return tile->geometry().contains(viewportPoint - widget()->pos());
    });
    return found == tiles_.end() ? nullptr : *found;
}

void ChartGrid::setDragging(bool dragging)
{
    newChartZone_->say(dragging && !tiles_.empty() ? tr("Drop here for a new chart") : QString(),
                       Notice::Tone::Hint);
    highlight_->setVisible(dragging);
    arrange();
}

void ChartGrid::dragEnterEvent(QDragEnterEvent* event)
{
    if (draggedChannels(*event->mimeData()).isEmpty())
        return;
    setDragging(true);
    dragMoveEvent(event);
}

void ChartGrid::dragMoveEvent(QDragMoveEvent* event)
{
    const ChartTile* tile = tileAt(event->position().toPoint());
    highlight_->setGeometry(tile ? tile->geometry().translated(widget()->pos())
                                 : (tiles_.empty() ? emptyHint_ : newChartZone_)->geometry());
    event->acceptProposedAction();
}

void ChartGrid::dragLeaveEvent(QDragLeaveEvent*)
{
    setDragging(false);
}

void ChartGrid::dropEvent(QDropEvent* event)
{
    const ChartTile* tile = tileAt(event->position().toPoint());
    setDragging(false);
    event->acceptProposedAction();
    emit dropped(tile ? tile->entry().id : QString(), draggedChannels(*event->mimeData()));
}

} // namespace simwright
