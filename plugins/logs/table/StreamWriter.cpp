#include "StreamWriter.h"

#include <numeric>

namespace simwright::table {

using namespace std::chrono_literals;

StreamWriter::StreamWriter(LogSink& sink, std::vector<ChannelInfo> channels, bool ticksInSeconds)
    : sink_(&sink), stream_(sink.addStream(std::move(channels))), spreads_(ticksInSeconds)
{
}

void StreamWriter::append(Time time, std::span<const double> row)
{
    constexpr std::size_t mostWaitingValues = 200'000;
    if (spreads_ && time % 1s != 0s) {
        spreads_ = false;
        flush();
    }
    if (!spreads_) {
        sink_->append(stream_, time, row);
        return;
    }
    if (values_.size() >= mostWaitingValues && time > times_.back())
        flush();
    times_.push_back(time);
    values_.insert(values_.end(), row.begin(), row.end());
}

bool StreamWriter::finish()
{
    flush();
    return hasSpread_;
}

void StreamWriter::flush()
{
    if (times_.empty())
        return;
    const std::size_t width = values_.size() / times_.size();
    std::vector<std::size_t> order(times_.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(times_))
        std::ranges::stable_sort(order, {}, [&](std::size_t row) { return times_[row]; });

    for (auto first = order.begin(); first != order.end();) {
        const Time second = times_[*first];
        const auto end =
            std::find_if(first, order.end(), [&](std::size_t row) { return times_[row] != second; });
        // Rows that each fill other columns are parts of one sample.
        bool repeats = false;
        for (std::size_t column = 0; spreads_ && !repeats && column < width; ++column)
            repeats = std::count_if(first, end, [&](std::size_t row) {
                          return !isNotSent(values_[row * width + column]);
                      }) > 1;
        const Time span = repeats ? 1s : 0s;
        hasSpread_ = hasSpread_ || repeats;
        for (auto row = first; row != end; ++row)
            sink_->append(stream_, second + span * (row - first) / (end - first),
                          {&values_[*row * width], width});
        first = end;
    }
    times_.clear();
    values_.clear();
}

} // namespace simwright::table
