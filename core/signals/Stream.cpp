#include "core/signals/Stream.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace simwright {

Stream::Stream(std::vector<ChannelInfo> channels, QString spillFolder)
    : channels_(std::move(channels)), spillFolder_(std::move(spillFolder))
{
    for (const ChannelInfo& channel : channels_) {
        if (channel.width < 1)
            throw std::invalid_argument("channel '" + channel.name.toStdString() + "' has no width");
        width_ += static_cast<std::size_t>(channel.width);
    }
}

void Stream::append(Time time, std::span<const double> row)
{
    if (row.size() != width_)
        throw std::invalid_argument("a sample has " + std::to_string(row.size()) + " numbers, not " +
                                    std::to_string(width_));
    if (next_ == pause_)
        makeRoom();
    *next_++ = std::bit_cast<double>(time.count());
    for (const double value : row)
        *next_++ = value;

    sorted_ = sorted_ && time >= lastTime_;
    lastTime_ = time;
    size_.store(size_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

void Stream::makeRoom()
{
    constexpr std::size_t numbersPerPage = 512;
    const std::size_t index = size_.load(std::memory_order_relaxed);
    const int block = blockOf(index);
    if (!starts_[block])
        starts_[block] =
            blocks_.emplace_back(newBlock((firstRows << block) * (width_ + 1), spillFolder_)).get();
    const std::size_t rows = std::min(numbersPerPage / (width_ + 1) + 1, firstIndexOf(block + 1) - index);
    next_ = cells(index);
    pause_ = next_ + rows * (width_ + 1);
    if (!spillFolder_.isEmpty())
        noteBlockUse(rows * (width_ + 1) * sizeof(double));
}

void Stream::sortByTime()
{
    if (sorted_)
        return;
    std::vector<std::size_t> source(size());
    std::iota(source.begin(), source.end(), 0);
    std::ranges::sort(source, {}, [this](std::size_t index) { return std::pair(time(index), index); });

    // Following each cycle of the permutation sorts in place, with no second copy of the rows.
    const std::size_t rowBytes = (width_ + 1) * sizeof(double);
    std::vector<double> held(width_ + 1);
    for (std::size_t start = 0; start < source.size(); ++start) {
        if (source[start] == start)
            continue;
        std::memcpy(held.data(), cells(start), rowBytes);
        std::size_t hole = start;
        while (source[hole] != start) {
            std::memcpy(cells(hole), cells(source[hole]), rowBytes);
            hole = std::exchange(source[hole], hole);
        }
        std::memcpy(cells(hole), held.data(), rowBytes);
        source[hole] = hole;
    }
    sorted_ = true;
    lastTime_ = time(size() - 1);
}

} // namespace simwright
