#pragma once

#include "core/record/RunRecord.h"

#include <QWidget>

class QLabel;
class QSpinBox;
class QTableView;

namespace simwright {

class Workspace;

/// One table of a run. It reads straight from the record, and a long one a page at a time.
class TablePage : public QWidget {
    Q_OBJECT

public:
    TablePage(Workspace& workspace, TableTrack table);
    /// Takes in the rows that were added since.
    void refresh();

private:
    class Model;

    void showCursor();
    void exportCsv();

    Workspace& workspace_;
    std::shared_ptr<const RunRecord> record_;
    TableTrack table_;
    Model* model_;
    QTableView* view_;
    QLabel* count_;
    QSpinBox* page_;
};

} // namespace simwright
