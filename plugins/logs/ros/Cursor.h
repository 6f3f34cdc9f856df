#pragma once

#include <QString>

#include <bit>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace simwright::ros {

static_assert(std::endian::native == std::endian::little, "bags are read in place");

using Bytes = std::string_view;

/// One part of a bag cannot be read. Whoever catches it counts the part and goes on.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline QString toText(Bytes bytes)
{
    return QString::fromUtf8(bytes.data(), static_cast<qsizetype>(bytes.size()));
}

/// Reads little-endian data in place. It checks every length against what is left.
class Cursor {
public:
    explicit Cursor(Bytes bytes) : bytes_(bytes) {}

    std::size_t offset() const { return offset_; }
    std::size_t left() const { return bytes_.size() - offset_; }

    Bytes take(std::uint64_t count)
    {
        if (count > left())
            throw Unreadable("a length reaches past the end of the data");
        offset_ += count;
        return bytes_.substr(offset_ - count, count);
    }

    Bytes takeAtMost(std::uint64_t count) { return take(std::min<std::uint64_t>(count, left())); }
    Bytes rest() { return take(left()); }
    /// Bytes after a 32-bit length.
    Bytes counted() { return take(read<std::uint32_t>()); }

    template <class Number>
    Number read()
    {
        Number number;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

private:
    Bytes bytes_;
    std::size_t offset_ = 0;
};

} // namespace simwright::ros
