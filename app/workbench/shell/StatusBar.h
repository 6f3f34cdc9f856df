#pragma once

#include "app/workbench/edit/Editor.h"

#include <QStatusBar>

class QToolButton;

namespace simwright {

/// The editor's hint, passing messages, progress of loading, the problem count and the pointer's coordinates.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Workspace& workspace, const Editor& editor);

    void showProblemCounts(int errors, int warnings);

signals:
    void problemsRequested();

private:
    QToolButton* problems_;
};

} // namespace simwright
