#include "core/signals/Stream.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace simwright {

namespace {

constexpr std::size_t leafSize = Stream::mostRepeats + 1;

std::size_t widthOf(const std::vector<ChannelInfo>& channels)
{
    std::size_t width = 0;
    for (const ChannelInfo& channel : channels) {
        if (channel.width < 1)
            throw std::invalid_argument("channel '" + channel.name.toStdString() + "' has no width");
        width += static_cast<std::size_t>(channel.width);
    }
    return width;
}

/// The last leaf gains bits while others read it.
std::uint64_t bitsOf(double* leaf) // NOLINT(readability-non-const-parameter): atomic_ref takes no const
{
    return std::bit_cast<std::uint64_t>(std::atomic_ref(*leaf).load(std::memory_order_relaxed));
}

/// Those of the rows up to `index`, whose own becomes the highest.
std::uint64_t bitsUpTo(double* leaf, std::size_t index)
{
    return bitsOf(leaf) << (leafSize - 1 - index % leafSize);
}

bool haveSameBits(double a, double b)
{
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

} // namespace

Stream::Stream(std::vector<ChannelInfo> channels, const QString& spillFolder)
    : width_(widthOf(channels)),
      rows_(width_ + 1, spillFolder),
      leaves_(2, spillFolder),
      channels_(std::move(channels))
{
}

std::size_t Stream::storedIndex(std::size_t index) const
{
    double* leaf = leaves_[index / leafSize];
    return std::bit_cast<std::size_t>(leaf[1]) +
           static_cast<std::size_t>(std::popcount(bitsUpTo(leaf, index))) - 1;
}

Time Stream::periodicTime(std::size_t index) const
{
    return timeIn(rows_[storedIndex(index)]) +
           period_ * std::countl_zero(bitsUpTo(leaves_[index / leafSize], index));
}

std::size_t Stream::countUpTo(Time instant) const
{
    std::size_t low = 0;
    for (std::size_t high = size(); low < high;) {
        const std::size_t middle = std::midpoint(low, high);
        if (time(middle) <= instant)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::size_t Stream::repeatsAfter(std::size_t index, std::size_t end) const
{
    if (period_ == Time{})
        return 0;
    const std::uint64_t later = bitsOf(leaves_[index / leafSize]) >> (index % leafSize) >> 1;
    return std::min({static_cast<std::size_t>(std::countr_zero(later)), leafSize - 1 - index % leafSize,
                     end - 1 - index});
}

void Stream::markStored(std::size_t index, std::span<const double> row)
{
    if (index % leafSize == 0) {
        leaves_.add()[1] = std::bit_cast<double>(rows_.size());
        lastLeafBits_ = 0;
    }
    lastLeafBits_ |= std::uint64_t{1} << (index % leafSize);
    std::atomic_ref(*leaves_.last()).store(std::bit_cast<double>(lastLeafBits_), std::memory_order_relaxed);
    lastRow_.resize(static_cast<qsizetype>(width_));
    std::ranges::copy(row, lastRow_.begin());
}

void Stream::append(Time time, std::span<const double> row)
{
    if (row.size() != width_)
        throw std::invalid_argument("a sample has " + std::to_string(row.size()) + " numbers, not " +
                                    std::to_string(width_));
    const std::size_t index = size_.load(std::memory_order_relaxed);
    const bool isRepeat = period_ != Time{} && index % leafSize != 0 && time - lastTime_ == period_ &&
                          std::equal(row.begin(), row.end(), lastRow_.begin(), haveSameBits);
    if (!isRepeat) {
        if (period_ != Time{})
            markStored(index, row);
        double* cell = rows_.add();
        *cell = std::bit_cast<double>(time.count());
        for (const double value : row)
            *++cell = value;
    }
    if (time < lastTime_)
        sorted_ = false;
    lastTime_ = time;
    size_.store(index + 1, std::memory_order_release);
}

void Stream::sortByTime()
{
    if (sorted_)
        return;
    if (period_ != Time{})
        throw std::logic_error("a stream with a period cannot be sorted");
    std::vector<std::size_t> source(size());
    std::iota(source.begin(), source.end(), 0);
    std::ranges::sort(source, {}, [this](std::size_t index) { return std::pair(time(index), index); });

    // Following each cycle of the permutation sorts in place, with no second copy of the rows.
    const std::size_t rowBytes = (width_ + 1) * sizeof(double);
    std::vector<double> held(width_ + 1);
    for (std::size_t start = 0; start < source.size(); ++start) {
        if (source[start] == start)
            continue;
        std::memcpy(held.data(), rows_[start], rowBytes);
        std::size_t hole = start;
        while (source[hole] != start) {
            std::memcpy(rows_[hole], rows_[source[hole]], rowBytes);
            hole = std::exchange(source[hole], hole);
        }
        std::memcpy(rows_[hole], held.data(), rowBytes);
        source[hole] = hole;
    }
    sorted_ = true;
    lastTime_ = time(size() - 1);
}

} // namespace simwright
