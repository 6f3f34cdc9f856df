#include "app/workbench/panels/TablePage.h"

#include "app/workbench/model/Workspace.h"
#include "app/workbench/style/FileDialogs.h"
#include "core/logs/CsvExport.h"
#include "core/scenario/AtomicFile.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QProgressDialog>
#include <QSpinBox>
#include <QTableView>
#include <QToolButton>

namespace simwright {
namespace {

/// A view keeps a few bytes for each of its rows.
constexpr std::size_t rowsInPage = 100'000;

QString counted(std::size_t count)
{
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

} // namespace

class TablePage::Model final : public QAbstractTableModel {
public:
    explicit Model(TablePage& page) : QAbstractTableModel(&page), page_(page) {}

    void show(std::size_t first, std::size_t count)
    {
        if (first == first_ && count == count_)
            return;
        // A reset would scroll away from the rows that the user is reading.
        if (first == first_ && count > count_) {
            beginInsertRows({}, static_cast<int>(count_), static_cast<int>(count) - 1);
            count_ = count;
            endInsertRows();
            return;
        }
        beginResetModel();
        first_ = first;
        count_ = count;
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(count_);
    }
    int columnCount(const QModelIndex&) const override
    {
        return static_cast<int>(page_.table_.columns.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return orientation == Qt::Horizontal ? page_.table_.columns[section].name
                                             : QString::number(first_ + section + 1);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const bool isText = page_.table_.columns[index.column()].isText;
        if (role == Qt::TextAlignmentRole)
            return int((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        if (role != Qt::DisplayRole)
            return {};
        const double cell = page_.table_.rows->row(first_ + index.row())[index.column()];
        if (!isText)
            return isNotSent(cell) ? QString() : QString::number(cell, 'g', std::abs(cell) < 1 ? 4 : 9);
        return page_.record_->read([&](const Catalog& catalog) {
            return cell >= 0 && cell < static_cast<double>(catalog.texts.size())
                       ? catalog.texts[static_cast<std::size_t>(cell)]
                       : QString();
        });
    }

private:
    const TablePage& page_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

TablePage::TablePage(Workspace& workspace, TableTrack table)
    : workspace_(workspace),
      record_(workspace.run.record()),
      table_(std::move(table)),
      model_(new Model(*this)),
      view_(new QTableView),
      count_(new QLabel),
      page_(new QSpinBox)
{
    setObjectName("table " + table_.name);
    view_->setModel(model_);
    view_->setAlternatingRowColors(true);
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    view_->horizontalHeader()->setResizeContentsPrecision(50);
    page_->setPrefix(tr("Page "));
    page_->setKeyboardTracking(false);
    page_->setRange(1, 1);
    connect(page_, &QSpinBox::valueChanged, this, &TablePage::refresh);
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(4, 0, 0, 0);
    tools->addWidget(count_, 1);
    tools->addWidget(page_);
    const auto add = [&](const char* name, const QString& text, const QString& tip,
                         void (TablePage::*act)()) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(tip);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, act);
        tools->addWidget(button);
    };
    add("rowAtCursor", tr("Go to Cursor"), tr("Show the rows that were written at the time cursor"),
        &TablePage::showCursor);
    add("exportTable", tr("Export CSV…"), tr("Write all rows to a file"), &TablePage::exportCsv);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addLayout(tools);
    column->addWidget(view_);
    refresh();
}

void TablePage::refresh()
{
    const std::size_t size = table_.rows->size();
    const int pages = std::max(1, static_cast<int>((size + rowsInPage - 1) / rowsInPage));
    // Setting these again would undo what the user is typing.
    if (page_->maximum() != pages) {
        page_->setMaximum(pages);
        page_->setSuffix(tr(" of %1").arg(pages));
    }
    page_->setVisible(pages > 1);
    count_->setText(size == 1 ? tr("1 row") : tr("%1 rows").arg(counted(size)));
    const std::size_t first = static_cast<std::size_t>(page_->value() - 1) * rowsInPage;
    const bool wasEmpty = model_->rowCount({}) == 0;
    model_->show(first, std::min(rowsInPage, size - first));
    if (wasEmpty)
        view_->resizeColumnsToContents();
}

void TablePage::showCursor()
{
    refresh();
    const Stream& rows = *table_.rows;
    if (rows.size() == 0)
        return;
    const std::size_t count = std::max<std::size_t>(1, rows.countUpTo(workspace_.run.cursor()));
    const std::size_t row = rows.countUpTo(rows.time(count - 1) - Time(1));
    page_->setValue(static_cast<int>(row / rowsInPage) + 1);
    const QModelIndex index = model_->index(static_cast<int>(row % rowsInPage), 0);
    view_->setCurrentIndex(index);
    view_->scrollTo(index, QAbstractItemView::PositionAtTop);
}

void TablePage::exportCsv()
{
    workspace_.run.pause();
    const QString file = askFileToSave(this, tr("Export table"), table_.name + ".csv", "csv");
    if (file.isEmpty())
        return;
    QProgressDialog progress(tr("Writing the table…"), tr("Cancel"), 0, 1000, window());
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(500);
    const auto onProgress = [&](double share) {
        progress.setValue(static_cast<int>(share * 999));
        if (progress.wasCanceled())
            throw Cancelled();
    };
    const auto write = [&](QIODevice& output) {
        writeTableCsv(output, table_, record_->read([](const Catalog& catalog) { return catalog.texts; }),
                      onProgress);
    };
    if (workspace_.attempt([&] { writeAtomically(file, write); }))
        emit workspace_.announced(tr("Wrote %1").arg(file));
}

} // namespace simwright
