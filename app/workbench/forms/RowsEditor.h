#pragma once

#include "app/workbench/forms/RowsModel.h"

#include <QWidget>

class QTableView;

namespace simwright {

/// A spreadsheet for the rows of a table property, with its tools.
class RowsEditor : public QWidget {
    Q_OBJECT

public:
    /// `name` is what an exported file is called.
    RowsEditor(QString name, const Schema& columns, const TextRows& rows);

    /// An object for each row that is not empty. Throws InputError for the first faulty cell, and goes there.
    QJsonArray values();
    bool isModified() const { return !model_->history().isClean(); }
    QSize sizeHint() const override;

signals:
    void noted(const QString& text, bool isError);

private:
    /// In rising order.
    QList<int> selectedRows() const;
    void select(int firstRow, int count);
    void attempt(const std::function<void()>& action);
    void fitColumns();
    void addRow();
    void duplicateRows();
    void removeRows();
    void fillSelection(const QString& text);
    void copy() const;
    void paste();
    void importCsv();
    void exportCsv();
    void noteRead(const QString& text, const ReadTable& table);

    QString name_;
    RowsModel* model_;
    QTableView* view_;
};

} // namespace simwright
