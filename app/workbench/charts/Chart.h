#pragma once

#include "app/workbench/charts/Curve.h"
#include "app/workbench/charts/Plot.h"
#include "app/workbench/charts/TimeAxis.h"

namespace simwright {

class SpaceTimeMap;

/// What runs along X.
enum class Abscissa { Time, Xy, Profile };

struct ChartData {
    Abscissa kind = Abscissa::Time;
    /// The titles, bands and message. The lines come from `curves`.
    PlotContent frame;
    std::vector<Curve> curves;
    /// If there is one, it draws the curves in place of lines.
    std::shared_ptr<SpaceTimeMap> map;
};

/// A plot of signals on a time axis that it shares with others. The mouse moves that axis' cursors.
class Chart : public Plot {
    Q_OBJECT

public:
    explicit Chart(TimeAxis& axis, QWidget* parent = nullptr);

    const ChartData& chartData() const { return data_; }
    void setChartData(ChartData data);
    void fit() override;
    /// Every sample of its signals, in their own units.
    void writeCsv(QIODevice& output) const;

protected:
    PlotContent content(int columns) const override;
    Extent xExtent() const override;
    void setXExtent(const Extent& extent) override;
    bool fitsY() const override { return data_.kind != Abscissa::Xy; }

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    TimeAxis& timeAxis() const { return axis_; }

private:
    enum class Dragged { Nothing, Cursor, SecondCursor };

    PlotLine lineOf(const Curve& curve, int columns) const;
    QString readingText(const Curve& curve) const;
    /// In an XY chart, that of the nearest point.
    std::optional<double> secondsAt(QPointF pixel) const;

    TimeAxis& axis_;
    ChartData data_;
    Dragged dragged_ = Dragged::Nothing;
};

} // namespace simwright
