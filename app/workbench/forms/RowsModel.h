#pragma once

#include "app/workbench/forms/TableText.h"

#include <QAbstractTableModel>
#include <QUndoStack>

namespace simwright {

/// The rows of a table property while they are edited, as typed, with an undo history of their own.
class RowsModel final : public QAbstractTableModel {
public:
    RowsModel(Schema columns, TextRows rows, QObject* parent);

    const Schema& columns() const { return columns_; }
    const TextRows& rows() const { return rows_; }
    /// One undo step.
    void edit(const TextRows& rows);
    QUndoStack& history() { return history_; }
    /// Why a cell does not fit its column. Empty if it does.
    QString faultAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    class Step;

    void show(const TextRows& rows);

    Schema columns_;
    TextRows rows_;
    QUndoStack history_;
};

} // namespace simwright
