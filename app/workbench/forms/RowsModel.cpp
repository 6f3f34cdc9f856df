#include "app/workbench/forms/RowsModel.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Validation.h"

#include <QApplication>
#include <QPalette>

namespace simwright {

class RowsModel::Step final : public QUndoCommand {
public:
    Step(RowsModel& model, TextRows after) : model_(model), before_(model.rows_), after_(std::move(after)) {}

    void undo() override { model_.show(before_); }
    void redo() override { model_.show(after_); }

private:
    RowsModel& model_;
    TextRows before_;
    TextRows after_;
};

RowsModel::RowsModel(Schema columns, TextRows rows, QObject* parent)
    : QAbstractTableModel(parent), columns_(std::move(columns)), rows_(std::move(rows))
{
}

void RowsModel::edit(const TextRows& rows)
{
    if (rows != rows_)
        history_.push(new Step(*this, rows));
}

// A reset would lose the view's current cell and its place.
void RowsModel::show(const TextRows& rows)
{
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    rows_ = rows;
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (after > 0)
        emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

QString RowsModel::faultAt(const QModelIndex& index) const
{
    const QString& text = rows_[index.row()][index.column()];
    const Property& column = columns_[index.column()];
    return text.isEmpty() ? QString() : whyInvalid(column, cellValue(column, text));
}

int RowsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

Qt::ItemFlags RowsModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return headingOf(columns_[section]);
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole)
        return plainTip(tr("%1\nKey: %2").arg(columns_[section].help, columns_[section].key));
    return QAbstractTableModel::headerData(section, orientation, role);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    const QString& text = rows_[index.row()][index.column()];
    const Property& column = columns_[index.column()];
    switch (role) {
    case Qt::EditRole:
        return text;
    case Qt::DisplayRole:
        return text.isEmpty() ? cellText(column.defaultValue) : text;
    case Qt::ForegroundRole:
        return text.isEmpty() ? QApplication::palette().color(QPalette::PlaceholderText) : QVariant();
    case Qt::BackgroundRole: {
        QColor tint = themeColors().error;
        tint.setAlpha(70);
        return faultAt(index).isEmpty() ? QVariant() : tint;
    }
    case Qt::ToolTipRole:
        return plainTip(faultAt(index));
    case Qt::TextAlignmentRole:
        return int((column.defaultValue.isDouble() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    default:
        return {};
    }
}

bool RowsModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    TextRows rows = rows_;
    rows[index.row()][index.column()] = value.toString().trimmed();
    edit(rows);
    return true;
}

} // namespace simwright
