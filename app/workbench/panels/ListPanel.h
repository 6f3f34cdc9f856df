#pragma once

#include <QTreeWidget>

namespace simwright {

/// A flat list in columns, with a line of text while it is empty. Ctrl+C copies the selected rows.
class ListPanel : public QTreeWidget {
public:
    ListPanel(const QStringList& headings, QString emptyText, QWidget* parent = nullptr);

    QTreeWidgetItem* addRow(const QStringList& cells, const QIcon& symbol = {});
    void fitColumns();
    QSize sizeHint() const override { return {300, 120}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString emptyText_;
};

} // namespace simwright
