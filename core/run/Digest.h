#pragma once

#include <simwright/Time.h>

#include <QString>

#include <bit>
#include <span>

namespace simwright {

/// A running hash that tells two runs apart. It is quick, and not meant to withstand forgery.
class Digest {
public:
    void add(std::uint64_t word)
    {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
        state_ = (state_ ^ (state_ >> 32)) * 0xd6e8feb86659fd93U + 1;
    }

    void add(Time time) { add(static_cast<std::uint64_t>(time.count())); }

    void add(std::span<const double> values)
    {
        // NaNs differ in sign and payload from one processor to the next.
        for (const double value : values)
            add(std::isnan(value) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(value));
    }

    void add(const QString& text)
    {
        add(static_cast<std::uint64_t>(text.size()));
        for (const QChar letter : text)
            add(std::uint64_t{letter.unicode()});
    }

    QString hex() const { return QStringLiteral("%1").arg(state_, 16, 16, QChar('0')); }

private:
    std::uint64_t state_ = 0x243f6a8885a308d3U;
};

} // namespace simwright
