#pragma once

#include "app/workbench/charts/PlotContent.h"

#include <QObject>

namespace simwright {

class RunController;

/// The stretch of time and the cursors that linked charts share, in seconds.
class TimeAxis : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Makes the cursor that of the run. Until there is a run it moves freely, for reading logs.
    void follow(RunController& run);

    Extent visible() const { return zoom_.value_or(whole_); }
    void setVisible(const Extent& extent);
    /// What is in view until the user zooms or pans.
    void setWhole(const Extent& extent);
    void fit();

    double cursor() const { return cursor_; }
    void moveCursor(double seconds);
    const std::optional<double>& secondCursor() const { return secondCursor_; }
    void setSecondCursor(std::optional<double> seconds);

signals:
    void changed();

private:
    void showCursor(double seconds);

    RunController* run_ = nullptr;
    Extent whole_{0, 10};
    std::optional<Extent> zoom_;
    double cursor_ = 0;
    std::optional<double> secondCursor_;
};

} // namespace simwright
