#pragma once

#include "core/signals/Block.h"

#include <simwright/Channel.h>

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <utility>

namespace simwright {

/// Rows of a time and the values of the channels that share it.
/// One thread appends while any others read: rows never move, since each new block doubles the last.
class Stream {
public:
    explicit Stream(std::vector<ChannelInfo> channels, QString spillFolder = {});

    const std::vector<ChannelInfo>& channels() const { return channels_; }
    std::size_t width() const { return width_; }
    std::size_t size() const { return size_.load(std::memory_order_acquire); }

    Time time(std::size_t index) const { return Time(std::bit_cast<Time::rep>(*cells(index))); }
    std::span<const double> row(std::size_t index) const { return {cells(index) + 1, width_}; }

    void append(Time time, std::span<const double> row);
    /// Keeps the order of rows with equal times. No other thread may be reading.
    void sortByTime();

private:
    static constexpr std::size_t firstRows = 16;

    static int blockOf(std::size_t index)
    {
        return static_cast<int>(std::bit_width(index / firstRows + 1)) - 1;
    }
    static std::size_t firstIndexOf(int block) { return ((std::size_t{1} << block) - 1) * firstRows; }

    double* cells(std::size_t index) const
    {
        const int block = blockOf(index);
        return starts_[block] + (index - firstIndexOf(block)) * (width_ + 1);
    }

    void makeRoom();

    // What an append needs comes first, so that it touches little memory.
    std::size_t width_ = 0;
    std::atomic<std::size_t> size_ = 0;
    double* next_ = nullptr;
    /// Where appending pauses for `makeRoom`: about a page on, and at the end of a block.
    double* pause_ = nullptr;
    Time lastTime_ = Time::min();
    bool sorted_ = true;

    std::array<double*, 36> starts_{};
    std::vector<Block> blocks_;
    std::vector<ChannelInfo> channels_;
    QString spillFolder_;
};

} // namespace simwright
