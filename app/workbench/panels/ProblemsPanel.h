#pragma once

#include "app/workbench/model/Workspace.h"
#include "app/workbench/panels/ListPanel.h"

namespace simwright {

/// Errors and warnings. A click selects the item at fault.
class ProblemsPanel : public ListPanel {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace, QWidget* parent = nullptr);

signals:
    void counted(int errors, int warnings);

private:
    void refresh();
    void selectCulprit(const Problem& problem);

    Workspace& workspace_;
    std::vector<Problem> shown_;
};

} // namespace simwright
