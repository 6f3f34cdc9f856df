#pragma once

#include "app/workbench/coverage/CoverageModel.h"

#include <QWidget>

class QLabel;

namespace simwright {

/// The strip above the views that sets the coverage target. It shows while its action is checked.
class CoverageBar : public QWidget {
    Q_OBJECT

public:
    /// Each scene view within `views` gets a legend.
    CoverageBar(Workspace& workspace, QWidget& views);

    QAction* toggleAction() const { return toggle_; }
    const CoverageModel& model() const { return model_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void addLegends();

    Workspace& workspace_;
    QWidget& views_;
    CoverageModel model_;
    QAction* toggle_;
    QLabel* summary_;
};

} // namespace simwright
