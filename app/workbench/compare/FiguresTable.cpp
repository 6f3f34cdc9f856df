#include "app/workbench/compare/FiguresTable.h"

#include "core/analysis/Report.h"

#include <QHeaderView>
#include <QScrollBar>

namespace simwright {
namespace {

std::vector<std::pair<QString, QString>> rowsOf(const PairResult* result)
{
    if (!result)
        return {};
    auto rows = figureTexts(*result);
    rows.emplace_back(QObject::tr("Unmatched"), QString::number(result->figures.unmatched));
    return rows;
}

} // namespace

FiguresTable::FiguresTable(QWidget* parent) : QTableWidget(0, 3, parent)
{
    setObjectName("figures");
    setHorizontalHeaderLabels({QString(), tr("This run"), tr("Pinned")});
    setEditTriggers(NoEditTriggers);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void FiguresTable::display(const PairResult* result, const PairResult* pinned)
{
    const auto rows = rowsOf(result);
    const auto pinnedRows = rowsOf(pinned);
    setRowCount(static_cast<int>(rows.size()));
    const auto put = [this](int row, int column, const QString& text) {
        if (!item(row, column))
            setItem(row, column, new QTableWidgetItem);
        item(row, column)->setText(text);
        item(row, column)
            ->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    };
    for (int row = 0; row < rowCount(); ++row) {
        put(row, 0, rows[row].first);
        put(row, 1, rows[row].second);
        put(row, 2, pinned ? pinnedRows[row].second : QString());
    }
    horizontalHeader()->setVisible(pinned != nullptr);
    setColumnHidden(2, !pinned);

    // Wide enough for the usual values, so that the charts beside it keep still during a run.
    int total = sizeHintForColumn(0) + verticalScrollBar()->sizeHint().width();
    for (int column = 1; column <= (pinned ? 2 : 1); ++column) {
        setColumnWidth(column,
                       std::max(sizeHintForColumn(column), fontMetrics().horizontalAdvance("-0.0001234 m ")));
        total += columnWidth(column);
    }
    setFixedWidth(total);
}

} // namespace simwright
