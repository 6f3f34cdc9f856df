#pragma once

#include "core/signals/SignalStore.h"

#include <simwright/Units.h>

namespace simwright::analysis {

/// Times this close are the same instant: logs round their clocks.
constexpr Time timeSlack{999};

/// The samples that a channel had at one moment, on a shifted clock and in another unit.
/// A run may go on appending to the channel.
class Track {
public:
    explicit Track(SignalPtr signal, Conversion conversion = {});

    const SignalPtr& signal() const { return signal_; }
    const ChannelInfo& info() const { return signal_->info(); }
    std::size_t size() const { return size_; }
    Time time(std::size_t index) const { return signal_->time(index) + offset_; }
    double value(std::size_t index, int element) const { return conversion_(signal_->value(index, element)); }
    /// Empty if there are no samples.
    std::optional<TimeSpan> span() const;
    /// The median of one sample's numbers: see medianReading.
    double median(std::size_t index) const;
    /// The usual time from one sample to the next, in seconds. 0 if all share one time.
    double typicalStep() const;

    void shift(Time offset) { offset_ = offset; }

private:
    SignalPtr signal_;
    Conversion conversion_;
    std::size_t size_;
    Time offset_{};
};

/// A step of more than this many typical ones is a gap, about which a track says nothing.
constexpr double stepsInGap = 5;

/// An instant that lies `share` of the way from one sample of a track to the next. Both may be the same.
struct Bracket {
    std::size_t before = 0;
    std::size_t after = 0;
    double share = 0;
};

/// Finds instants in a track that has samples. The instants must not go back.
class Cursor {
public:
    enum class Mode { Between, Nearest };

    Cursor(const Track& track, Mode mode);

    /// Empty in a gap. Asking for one instant again gives the next sample with that time, if there is one.
    std::optional<Bracket> seek(Time instant);

private:
    const Track& track_;
    Mode mode_;
    double step_;
    std::size_t next_ = 0;
    std::optional<Time> last_;
};

/// Builds a signal that belongs to no store.
class SignalBuilder {
public:
    explicit SignalBuilder(ChannelInfo info);

    void append(Time time, std::span<const double> values) { stream_->append(time, values); }
    void append(Time time, double value) { stream_->append(time, {&value, 1}); }
    SignalPtr signal() const { return std::make_shared<Signal>(stream_, 0); }

private:
    std::shared_ptr<Stream> stream_;
};

} // namespace simwright::analysis
