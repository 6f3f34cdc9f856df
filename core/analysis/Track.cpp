#include "core/analysis/Track.h"

#include "core/analysis/Statistics.h"

#include <algorithm>
#include <numeric>

namespace simwright::analysis {

Track::Track(SignalPtr signal, Conversion conversion)
    : signal_(std::move(signal)), conversion_(conversion), size_(signal_->size())
{
}

std::optional<TimeSpan> Track::span() const
{
    return size_ > 0 ? std::optional(TimeSpan{time(0), time(size_ - 1)}) : std::nullopt;
}

double Track::median(std::size_t index) const
{
    return conversion_(medianReading(signal_->values(index)));
}

double Track::typicalStep() const
{
    constexpr std::size_t mostSteps = 100'000;
    std::vector<double> steps;
    for (std::size_t i = 1; i < size_ && steps.size() < mostSteps; ++i) {
        if (time(i) > time(i - 1))
            steps.push_back(toSeconds(time(i) - time(i - 1)));
    }
    if (steps.empty())
        return 0;
    // The median suits a steady log with gaps. In a bursty one it is far too short, and the mean is right.
    const double median = quantile(steps, 0.5);
    const double longest = quantile(steps, 0.99);
    const double mean = std::transform_reduce(steps.begin(), steps.end(), 0.0, std::plus(),
                                              [&](double step) { return std::min(step, longest); }) /
                        static_cast<double>(steps.size());
    constexpr std::size_t fewestForMean = 100;
    return steps.size() > fewestForMean && mean > 1.5 * median ? mean : median;
}

Cursor::Cursor(const Track& track, Mode mode) : track_(track), mode_(mode), step_(track.typicalStep()) {}

std::optional<Bracket> Cursor::seek(Time instant)
{
    const std::size_t end = track_.size() - 1;
    if (last_ == instant && next_ < end && track_.time(next_ + 1) == track_.time(next_) &&
        track_.time(next_) <= instant + timeSlack)
        ++next_;
    last_ = instant;
    while (next_ < end && track_.time(next_) < instant)
        ++next_;

    const std::size_t before = next_ > 0 ? next_ - 1 : 0;
    const Time behind = std::chrono::abs(instant - track_.time(before));
    const Time ahead = std::chrono::abs(track_.time(next_) - instant);
    const Time distance = std::min(behind, ahead);
    const std::size_t nearest = ahead <= behind ? next_ : before;
    if (distance <= timeSlack)
        return Bracket{nearest, nearest};

    const bool isGap = toSeconds(behind + ahead) > stepsInGap * step_;
    if (mode_ == Mode::Nearest && (!isGap || toSeconds(distance) <= step_ / 2))
        return Bracket{nearest, nearest};
    if (isGap)
        return std::nullopt;
    return Bracket{before, next_, toSeconds(behind) / toSeconds(behind + ahead)};
}

SignalBuilder::SignalBuilder(ChannelInfo info)
    : stream_(std::make_shared<Stream>(std::vector<ChannelInfo>{std::move(info)}))
{
}

} // namespace simwright::analysis
