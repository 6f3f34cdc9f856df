#pragma once

#include "app/workbench/charts/ChartBook.h"
#include "app/workbench/charts/TimeAxis.h"
#include "app/workbench/charts/Tools.h"

namespace simwright {

class ChannelList;
class ChartGrid;

/// The list of channels, and the scenario's charts of them.
class ChartsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartsPanel(Workspace& workspace, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {1000, 230}; }

private:
    QLayout* createTools();
    void refresh();
    void showProgress();

    Workspace& workspace_;
    ChartBook book_;
    TimeAxis axis_;
    CurveMaker curves_;
    ChannelList* list_;
    ChartGrid* grid_;
    Notice* staleNote_;
    /// The time that the logs and the pinned run on the charts cover.
    Extent otherSpan_;
    std::size_t streamCount_ = 0;
    bool revealsSelection_ = false;
    LazyRefresh refresh_{*this, [this] { refresh(); }};
};

} // namespace simwright
