#include "racing/analysis/Progression.h"

#include <algorithm>

namespace simwright::racing {
namespace {

constexpr double markSpacing = 2;

double interpolated(const std::vector<double>& values, double place)
{
    const std::size_t below = std::min(static_cast<std::size_t>(place), values.size() - 2);
    return std::lerp(values[below], values[below + 1], place - static_cast<double>(below));
}

} // namespace

double LapTimes::timeAt(double station) const
{
    return interpolated(times,
                        std::clamp(station / length, 0.0, 1.0) * static_cast<double>(times.size() - 1));
}

Progression::Progression(double lapLength)
    : lapLength_(lapLength),
      marksPerLap_(static_cast<std::size_t>(std::ceil(lapLength / markSpacing))),
      spacing_(lapLength / static_cast<double>(marksPerLap_))
{
}

void Progression::add(double seconds, double station)
{
    const double reached = progress_ + std::remainder(station - progress_, lapLength_);
    while (spacing_ * static_cast<double>(passes_.size()) <= reached) {
        const double mark = spacing_ * static_cast<double>(passes_.size());
        if (seconds_)
            passes_.push_back(std::lerp(*seconds_, seconds, (mark - progress_) / (reached - progress_)));
        else
            passes_.push_back(mark == reached ? seconds : notSent);
    }
    progress_ = reached;
    seconds_ = seconds;
}

int Progression::lapsDone() const
{
    return passes_.empty() ? 0 : static_cast<int>((passes_.size() - 1) / marksPerLap_);
}

LapTimes Progression::lap(int lap) const
{
    const std::span marks = std::span(passes_).subspan(lap * marksPerLap_, marksPerLap_ + 1);
    LapTimes result{lapLength_, {}};
    for (const double seconds : marks)
        result.times.push_back(seconds - marks.front());
    return result;
}

std::optional<LapTimes> Progression::bestLap() const
{
    std::optional<LapTimes> best;
    for (int i = 0; i < lapsDone(); ++i) {
        if (LapTimes times = lap(i); isValue(times.total()) && (!best || times.total() < best->total()))
            best = std::move(times);
    }
    return best;
}

std::optional<double> Progression::secondsAt(double progress) const
{
    const double place = progress / spacing_;
    if (place < 0 || passes_.size() < 2 || place > static_cast<double>(passes_.size() - 1))
        return std::nullopt;
    const double seconds = interpolated(passes_, place);
    return isValue(seconds) ? std::optional(seconds) : std::nullopt;
}

std::optional<LapTimes> bestLapOf(const Series& stations, double lapLength)
{
    Progression progression(lapLength);
    for (std::size_t i = 0; i < stations.size(); ++i) {
        if (const double station = stations.values(i).front(); isValue(station))
            progression.add(toSeconds(stations.time(i) - stations.time(0)), station);
    }
    return progression.bestLap();
}

} // namespace simwright::racing
