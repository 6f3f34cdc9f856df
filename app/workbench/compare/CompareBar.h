#pragma once

#include "app/workbench/compare/CompareModel.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;
class QToolButton;

namespace simwright {

/// The row of controls that chooses and edits logs, pairs and the clock offset.
class CompareBar : public QWidget {
    Q_OBJECT

public:
    CompareBar(Workspace& workspace, CompareModel& model, QWidget* parent = nullptr);

    void refresh();

signals:
    void attachRequested();
    void reportRequested();
    void slidingToggled(bool on);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QToolButton* addButton(const QString& name, const QString& iconName, const QString& text,
                           const std::function<void()>& action);
    QComboBox* addChooser(const QString& name, int letters);
    void addLogControls();
    void addPairControls();
    void addClockControls();
    void fitLabels();
    void offerPairs();
    void editPair(int index);
    void align();

    Workspace& workspace_;
    CompareModel& model_;
    QBoxLayout* row_;
    QComboBox* references_ = nullptr;
    QComboBox* pairs_ = nullptr;
    QDoubleSpinBox* offset_ = nullptr;
    QToolButton* addPair_ = nullptr;
    QToolButton* align_ = nullptr;
    QToolButton* slide_ = nullptr;
    QToolButton* report_ = nullptr;
    std::vector<QWidget*> needLog_;
    std::vector<QWidget*> needPair_;
    /// Those that show their text while there is room, the first to lose it first.
    std::vector<QToolButton*> labelled_;
    Job aligning_;
};

} // namespace simwright
