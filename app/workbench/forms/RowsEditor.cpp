#include "app/workbench/forms/RowsEditor.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/style/FileDialogs.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/AtomicFile.h"
#include "core/scenario/Path.h"

#include <simwright/Problem.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QRegularExpressionValidator>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolBar>

namespace simwright {
namespace {

/// A list for a choice or a flag, and for a number a field that takes nothing else.
class TypedDelegate final : public QStyledItemDelegate {
public:
    explicit TypedDelegate(RowsModel& model) : QStyledItemDelegate(&model), columns_(model.columns()) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& index) const override
    {
        const Property& column = columns_[index.column()];
        if (column.type == PropertyType::Choice || column.type == PropertyType::Flag) {
            auto* box = new QComboBox(parent);
            box->addItems(column.type == PropertyType::Flag ? QStringList{"false", "true"} : column.choices);
            box->setCurrentText(index.data().toString());
            return box;
        }
        auto* field = new QLineEdit(parent);
        field->setFrame(false);
        field->setPlaceholderText(cellText(column.defaultValue));
        if (column.defaultValue.isDouble())
            field->setValidator(new QRegularExpressionValidator(
                QRegularExpression(column.type == PropertyType::Integer ? "[-+0-9]*" : "[-+0-9.,eE]*"),
                field));
        return field;
    }

private:
    const Schema& columns_;
};

} // namespace

RowsEditor::RowsEditor(QString name, const Schema& columns, const TextRows& rows)
    : name_(std::move(name)), model_(new RowsModel(columns, rows, this)), view_(new QTableView)
{
    view_->setModel(model_);
    view_->setItemDelegate(new TypedDelegate(*model_));
    view_->setAlternatingRowColors(true);
    view_->setWordWrap(false);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    view_->horizontalHeader()->setStretchLastSection(true);
    fitColumns();

    auto* tools = new QToolBar;
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->setIconSize({16, 16});
    const auto add = [&](const char* objectName, const QString& iconName, const QString& text,
                         const QKeySequence& key, const std::function<void()>& act) {
        QAction* action = view_->addAction(icon(iconName), text, key, this, [this, act] {
            // A cell that is being typed in commits as it loses the focus.
            view_->setFocus();
            attempt(act);
        });
        action->setObjectName(objectName);
        action->setToolTip(key.isEmpty() ? text : text + " (" + key.toString(QKeySequence::NativeText) + ')');
        if (!iconName.isEmpty())
            tools->addAction(action);
        return action;
    };
    add("addRow", "add", tr("Add Row"), Qt::CTRL | Qt::Key_Return, [this] { addRow(); });
    add("duplicateRows", "new", tr("Duplicate"), Qt::CTRL | Qt::Key_D, [this] { duplicateRows(); });
    add("removeRows", "remove", tr("Remove"), Qt::CTRL | Qt::Key_Minus, [this] { removeRows(); });
    add("copyCells", {}, tr("Copy"), QKeySequence::Copy, [this] { copy(); });
    add("pasteCells", {}, tr("Paste"), QKeySequence::Paste, [this] { paste(); });
    add("clearCells", {}, tr("Clear Cells"), QKeySequence::Delete, [this] { fillSelection({}); });
    tools->addSeparator();
    QUndoStack* history = &model_->history();
    QAction* undo = add("undoRows", "undo", tr("Undo"), QKeySequence::Undo, [history] { history->undo(); });
    QAction* redo = add("redoRows", "redo", tr("Redo"), QKeySequence::Redo, [history] { history->redo(); });
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(history, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    tools->addSeparator();
    add("importCsv", "open", tr("Import CSV…"), {}, [this] { importCsv(); });
    add("exportCsv", "export", tr("Export CSV…"), {}, [this] { exportCsv(); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(tools);
    layout->addWidget(view_);
    setFocusProxy(view_);
    view_->setCurrentIndex(model_->index(0, 0));
}

QSize RowsEditor::sizeHint() const
{
    const int rows = std::clamp(model_->rowCount() + 4, 12, 24);
    return {view_->horizontalHeader()->length() + 70, rows * view_->verticalHeader()->defaultSectionSize()};
}

void RowsEditor::fitColumns()
{
    const int digit = fontMetrics().horizontalAdvance('0');
    view_->resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount(); ++column) {
        const int least = model_->columns()[column].defaultValue.isDouble() ? 9 : 12;
        view_->setColumnWidth(column,
                              std::clamp(view_->columnWidth(column) + digit, least * digit, 36 * digit));
    }
}

QJsonArray RowsEditor::values()
{
    view_->setFocus();
    QJsonArray objects;
    for (int row = 0; row < model_->rowCount(); ++row) {
        QJsonObject object;
        for (int column = 0; column < model_->columnCount(); ++column) {
            const Property& property = model_->columns()[column];
            if (const QString cause = model_->faultAt(model_->index(row, column)); !cause.isEmpty()) {
                view_->setCurrentIndex(model_->index(row, column));
                throw InputError({}, tr("Row %1, %2").arg(row + 1).arg(property.title()), cause);
            }
            if (const QString& text = model_->rows()[row][column]; !text.isEmpty())
                object[property.key] = cellValue(property, text);
        }
        if (!object.isEmpty())
            objects.append(object);
    }
    return objects;
}

void RowsEditor::attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        emit noted(error.problem().text(), true);
    }
}

QList<int> RowsEditor::selectedRows() const
{
    QList<int> rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (view_->selectionModel()->rowIntersectsSelection(row))
            rows.append(row);
    }
    return rows;
}

void RowsEditor::select(int firstRow, int count)
{
    view_->setCurrentIndex(model_->index(firstRow, 0));
    if (count > 1)
        view_->selectionModel()->select({model_->index(firstRow, 0), model_->index(firstRow + count - 1, 0)},
                                        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void RowsEditor::addRow()
{
    const QList<int> selected = selectedRows();
    const int place = selected.isEmpty() ? model_->rowCount() : selected.last() + 1;
    TextRows rows = model_->rows();
    rows.insert(place, QStringList(model_->columnCount()));
    model_->edit(rows);
    select(place, 1);
}

void RowsEditor::duplicateRows()
{
    const QList<int> selected = selectedRows();
    if (selected.isEmpty())
        return;
    TextRows rows = model_->rows();
    const Schema& columns = model_->columns();
    const qsizetype idColumn = std::ranges::find(columns, QString("id"), &Property::key) - columns.begin();
    QStringList ids;
    for (const QStringList& row : std::as_const(rows))
        ids.append(row.value(idColumn));
    int place = selected.last() + 1;
    for (const int row : selected) {
        QStringList twin = rows[row];
        if (!twin.value(idColumn).isEmpty())
            twin[idColumn] = ids.emplace_back(freshId(twin[idColumn], ids));
        rows.insert(place++, twin);
    }
    model_->edit(rows);
    select(selected.last() + 1, static_cast<int>(selected.size()));
}

void RowsEditor::removeRows()
{
    const QList<int> selected = selectedRows();
    TextRows rows = model_->rows();
    std::for_each(selected.rbegin(), selected.rend(), [&](int row) { rows.removeAt(row); });
    model_->edit(rows);
    select(std::min(selected.value(0), model_->rowCount() - 1), 1);
}

void RowsEditor::fillSelection(const QString& text)
{
    TextRows rows = model_->rows();
    for (const QModelIndex& index : view_->selectionModel()->selectedIndexes())
        rows[index.row()][index.column()] = text;
    model_->edit(rows);
}

void RowsEditor::copy() const
{
    TextRows cells;
    for (const int row : selectedRows()) {
        cells.emplace_back();
        for (int column = 0; column < model_->columnCount(); ++column) {
            if (view_->selectionModel()->isSelected(model_->index(row, column)))
                cells.last().append(model_->rows()[row][column]);
        }
    }
    QApplication::clipboard()->setText(joinForPasting(cells));
}

void RowsEditor::paste()
{
    const TextRows pasted = splitPasted(QApplication::clipboard()->text());
    TextRows rows = model_->rows();
    if (const std::optional<ReadTable> table = withPastedHeader(pasted, model_->columns())) {
        model_->edit(rows + table->rows);
        select(static_cast<int>(rows.size()), static_cast<int>(table->rows.size()));
        noteRead(tr("Rows added at the end: %1.").arg(table->rows.size()), *table);
        return;
    }
    const QModelIndexList selected = view_->selectionModel()->selectedIndexes();
    if (pasted.size() == 1 && pasted[0].size() == 1 && !selected.isEmpty()) {
        fillSelection(pasted[0][0]);
        return;
    }
    const QModelIndex corner =
        selected.isEmpty() ? QModelIndex() : *std::ranges::min_element(selected, std::less());
    const int left = std::max(0, corner.column());
    qsizetype row = corner.isValid() ? corner.row() : rows.size();
    for (const QStringList& cells : pasted) {
        if (!cells.mid(model_->columnCount() - left).join(QString()).isEmpty())
            throw InputError({}, {},
                             tr("The pasted cells reach beyond the last column. Start further left."));
        if (row == rows.size())
            rows.append(QStringList(model_->columnCount()));
        std::ranges::copy(cells.mid(0, model_->columnCount() - left), rows[row++].begin() + left);
    }
    model_->edit(rows);
    emit noted(tr("Rows pasted: %1.").arg(pasted.size()), false);
}

void RowsEditor::noteRead(const QString& text, const ReadTable& table)
{
    fitColumns();
    emit noted(table.ignored.isEmpty()
                   ? text
                   : text + ' ' + tr("Unknown columns were left out: %1.").arg(table.ignored.join(", ")),
               !table.ignored.isEmpty());
}

void RowsEditor::importCsv()
{
    const QString file =
        askFileToOpen(this, tr("Import CSV"), tr("Tables (*.csv *.tsv *.txt);;All files (*)"));
    if (file.isEmpty())
        return;
    const ReadTable table = readTableCsv(file, model_->columns());
    QString text = tr("Rows read: %1.").arg(table.rows.size());
    if (model_->rowCount() > 0)
        text += ' ' + tr("They replace the earlier %1, which Undo brings back.").arg(model_->rowCount());
    model_->edit(table.rows);
    noteRead(text, table);
}

void RowsEditor::exportCsv()
{
    const QString file = askFileToSave(this, tr("Export CSV"), name_ + ".csv", "csv");
    if (file.isEmpty())
        return;
    writeAtomically(file, tableCsv(model_->columns(), model_->rows()));
    emit noted(tr("Wrote %1").arg(file), false);
}

} // namespace simwright
