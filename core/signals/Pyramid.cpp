#include "core/signals/Pyramid.h"

#include <algorithm>

namespace simwright {

void Envelope::add(double reading)
{
    if (isValue(reading)) {
        minimum = std::min(minimum, reading);
        maximum = std::max(maximum, reading);
    } else {
        (isNoReturn(reading) ? hasNoReturn : hasNotSent) = true;
    }
}

void Envelope::add(const Envelope& other)
{
    minimum = std::min(minimum, other.minimum);
    maximum = std::max(maximum, other.maximum);
    hasNoReturn |= other.hasNoReturn;
    hasNotSent |= other.hasNotSent;
}

Envelope Pyramid::scan(std::size_t first, std::size_t last) const
{
    Envelope envelope;
    for (std::size_t i = first; i < last; ++i)
        envelope.add(signal_->value(i, element_));
    return envelope;
}

void Pyramid::push(std::size_t level, const Envelope& envelope)
{
    if (level == levels_.size())
        levels_.emplace_back();
    levels_[level].push_back(envelope);
    if (levels_[level].size() % fanOut != 0)
        return;
    Envelope joined;
    for (const Envelope& part : std::span(levels_[level]).last(fanOut))
        joined.add(part);
    push(level + 1, joined);
}

Envelope Pyramid::over(std::size_t first, std::size_t last)
{
    std::size_t low = (first + leafSize - 1) / leafSize;
    std::size_t high = last / leafSize;
    if (low >= high)
        return scan(first, last);
    for (std::size_t leaf = levels_[0].size(); leaf < high; ++leaf)
        push(0, scan(leaf * leafSize, (leaf + 1) * leafSize));

    Envelope envelope = scan(first, low * leafSize);
    envelope.add(scan(high * leafSize, last));
    // Each level takes the ragged ends, and leaves whole groups to the one above.
    for (std::size_t level = 0; low < high; ++level, low /= fanOut, high /= fanOut) {
        while (low < high && low % fanOut != 0)
            envelope.add(levels_[level][low++]);
        while (low < high && high % fanOut != 0)
            envelope.add(levels_[level][--high]);
    }
    return envelope;
}

std::size_t Pyramid::bytes() const
{
    std::size_t total = 0;
    for (const std::vector<Envelope>& level : levels_)
        total += level.capacity() * sizeof(Envelope);
    return total;
}

} // namespace simwright
