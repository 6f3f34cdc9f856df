#pragma once

#include "app/workbench/charts/Curve.h"
#include "app/workbench/charts/TimeAxis.h"
#include "app/workbench/charts/Tools.h"

namespace simwright {

class CompareBar;
class CompareModel;
class FiguresTable;
class Chart;
class HistogramPlot;
class OverlayChart;
class Workspace;

/// One pair of a real and a simulated channel: overlay, residual, histogram and error figures.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    explicit ComparePanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Asks for a file, and writes every comparison into it as one HTML page.
    void exportReport();
    QSize sizeHint() const override { return {1000, 230}; }

signals:
    /// The user wants to choose a log to attach.
    void attachRequested();

private:
    QWidget* createResults();
    void refresh();

    Workspace& workspace_;
    TimeAxis axis_;
    CurveMaker curves_;
    CompareModel* model_;
    CompareBar* bar_;
    Notice* note_;
    Notice* hint_;
    OverlayChart* overlay_;
    Chart* residual_;
    HistogramPlot* histogram_;
    FiguresTable* figures_;
    QWidget* results_ = nullptr;
    LazyRefresh refresh_{*this, [this] { refresh(); }};
};

} // namespace simwright
