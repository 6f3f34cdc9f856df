#include "app/workbench/charts/TimeAxis.h"

#include "app/workbench/model/RunController.h"

namespace simwright {

void TimeAxis::follow(RunController& run)
{
    run_ = &run;
    cursor_ = toSeconds(run.cursor());
    connect(&run, &RunController::cursorMoved, this, [this] { showCursor(toSeconds(run_->cursor())); });
}

void TimeAxis::setVisible(const Extent& extent)
{
    zoom_ = extent;
    emit changed();
}

void TimeAxis::setWhole(const Extent& extent)
{
    const Extent whole = lengthOf(extent) > 0 ? extent : extent.padded();
    if (whole.low == whole_.low && whole.high == whole_.high)
        return;
    whole_ = whole;
    emit changed();
}

void TimeAxis::fit()
{
    zoom_.reset();
    emit changed();
}

void TimeAxis::moveCursor(double seconds)
{
    if (run_ && run_->record())
        run_->setCursor(fromSeconds(std::clamp(seconds, 0.0, toSeconds(run_->record()->end()))));
    else
        showCursor(seconds);
}

void TimeAxis::showCursor(double seconds)
{
    // A zoomed view scrolls along with a playing cursor, unless the user is looking elsewhere.
    if (zoom_ && run_ && run_->isPlaying() && cursor_ <= zoom_->high && seconds > zoom_->high)
        zoom_ = Extent{seconds - lengthOf(*zoom_), seconds};
    cursor_ = seconds;
    emit changed();
}

void TimeAxis::setSecondCursor(std::optional<double> seconds)
{
    secondCursor_ = seconds;
    emit changed();
}

} // namespace simwright
