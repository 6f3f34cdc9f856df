#pragma once

#include "app/workbench/charts/PlotContent.h"
#include "core/signals/Pyramid.h"

#include <simwright/Units.h>

#include <map>

namespace simwright {

class RunRecord;

/// A signal on the run's clock and in a chart's unit.
struct PlacedSignal {
    QString name;
    SignalPtr signal;
    Time offset{};
    Conversion conversion;
    /// The run that it is of, if any.
    std::shared_ptr<const RunRecord> record;

    double secondsAt(std::size_t index) const;
    double valueAt(std::size_t index, int element) const { return conversion(signal->value(index, element)); }
    /// The number of samples at or before an instant.
    std::size_t countUpTo(double seconds) const;
    /// The same, and quicker where the answer is known to be `least` or a little more.
    std::size_t countUpTo(double seconds, std::size_t least) const;
    /// The sample in force at an instant. Empty before the first.
    std::optional<std::size_t> indexAt(double seconds) const;
    /// How long its last sample is in force: a state lasts to the end of the run. There must be a sample.
    double heldUntil() const;
    /// Widens `extent` to hold all its samples' times.
    void addSpanTo(Extent& extent) const;
};

/// Scans and long arrays are shown whole, at the cursor. Other channels are a curve for each of their
/// numbers.
bool isProfile(const ChannelInfo& channel);
/// "pose.x" or "pose[0]", and just the name for a channel of one number.
QString elementName(const QString& name, const ChannelInfo& channel, int element);
/// What a run's channel measures, for an axis title: "range" for "front.range" and "front.range.true".
QString quantityOf(const ChannelInfo& channel);
/// The unit of one number, which for a planar pose is not the same for all.
QString elementUnit(const ChannelInfo& channel, int element);

struct Curve {
    /// The name, colour and so on. Its points are left empty.
    PlotLine look;
    PlacedSignal source;
    int element = 0;
    std::shared_ptr<Pyramid> pyramid;
    /// In an XY chart, the signal whose first number is X.
    PlacedSignal against;
};

/// Makes curves, and lets those of the same numbers share one pyramid for as long as any of them lives.
class CurveMaker {
public:
    Curve make(PlotLine look, PlacedSignal source, int element);

private:
    std::map<std::pair<const Signal*, int>, std::weak_ptr<Pyramid>> pyramids_;
    std::size_t nextSweep_ = 0;
};

} // namespace simwright
