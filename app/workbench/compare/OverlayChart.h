#pragma once

#include "app/workbench/charts/Chart.h"
#include "app/workbench/compare/CompareModel.h"

namespace simwright {

/// The real and the simulated curve. In sliding mode a drag moves the real one in time, as one undo step.
class OverlayChart : public Chart {
    Q_OBJECT

public:
    OverlayChart(Document& document, const CompareModel& model, TimeAxis& axis, QWidget* parent = nullptr);

    void setSliding(bool sliding);
    /// The log's offset in the middle of a drag, and otherwise empty.
    std::optional<Time> draggedOffset() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QString log;
        double fromSeconds = 0;
        Time startOffset{};
        Time offset{};
        /// The shifts that leave the two curves some time in common.
        Extent limits;
    };

    Document& document_;
    const CompareModel& model_;
    bool sliding_ = false;
    std::optional<Drag> drag_;
};

} // namespace simwright
