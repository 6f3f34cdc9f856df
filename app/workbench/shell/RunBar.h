#pragma once

#include "app/workbench/model/Workspace.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QSlider;

namespace simwright {

/// Play, step, reset, speed and the scrubber. It fills the Run menu too.
class RunBar : public QToolBar {
    Q_OBJECT

public:
    RunBar(Workspace& workspace, QMenu& menu, QWidget* parent);

private:
    void refresh();
    void askCommand();

    Workspace& workspace_;
    QAction* play_;
    QAction* reset_;
    QAction* pin_;
    QAction* command_;
    QComboBox* speed_;
    QSlider* scrubber_;
    QLabel* clock_;
};

} // namespace simwright
