#pragma once

#include "app/workbench/model/Workspace.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace simwright {

class ControlEditor;

/// The world's controls that have a group. They show their state at the cursor, and work during a live run.
class ControlsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ControlsPanel(Workspace& workspace, QWidget* parent = nullptr);

    bool hasControls() const { return !rows_.empty(); }
    QSize sizeHint() const override;

signals:
    /// It has its first controls, or another scenario has been opened.
    void availabilityChanged();

private:
    struct Row {
        /// Its index in Catalog::controls.
        std::size_t track = 0;
        Control control;
        ControlEditor* editor = nullptr;
        std::optional<double> shown;
    };

    void refresh();
    void list(std::vector<Row> rows);
    void showValues();
    void showLiveness();
    void showAnswer(const QString& refusal);

    Workspace& workspace_;
    QLabel* note_;
    QLabel* refusal_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;
    std::weak_ptr<const RunRecord> listed_;
    std::size_t listedCount_ = 0;
    bool isNewScenario_ = false;
};

} // namespace simwright
