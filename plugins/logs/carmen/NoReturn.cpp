#include "NoReturn.h"

#include <algorithm>
#include <cmath>

namespace simwright::carmen {
namespace {

constexpr double binsPerUnit = 1000;
constexpr double longestRange = 1e9;
constexpr qint64 endOfBins = std::numeric_limits<qint64>::max();

struct Band {
    qint64 first;
    qint64 last;
};

/// A SICK scanner keeps the top values of its 13 or 15 bits for error codes, and one log may hold several.
/// These are the codes of its centimetre and millimetre modes in metres, and then unscaled.
constexpr Band sickCodes[] = {{81'830, 81'920}, {8'183, 8'192}, {32'759, 32'768}, {8'183'000, 8'192'000}};

} // namespace

void RangeCounts::add(std::span<const double> ranges)
{
    for (const double range : ranges) {
        if (range > 0 && range < longestRange) {
            ++counts_[std::llround(range * binsPerUnit)];
            ++total_;
        }
    }
}

qint64 RangeCounts::countWithin(qint64 from, qint64 to) const
{
    qint64 count = 0;
    for (auto bin = counts_.begin(); bin != counts_.end(); ++bin)
        count += bin.key() >= from && bin.key() <= to ? bin.value() : 0;
    return count;
}

double RangeCounts::lowerQuartile() const
{
    QList<qint64> bins = counts_.keys();
    std::ranges::sort(bins);
    qint64 passed = 0;
    for (const qint64 bin : bins) {
        passed += counts_[bin];
        if (4 * passed >= total_)
            return static_cast<double>(bin) / binsPerUnit;
    }
    return 0;
}

std::optional<double> RangeCounts::noReturnLimit() const
{
    // A few readings may lie beyond a pile, since a damaged digit can put one anywhere.
    const auto isPile = [&](const Band& band, double depthShare) {
        const qint64 pile = countWithin(band.first, band.last);
        const auto shoulder = static_cast<qint64>(static_cast<double>(band.first) * (1 - depthShare));
        return pile > countWithin(shoulder, band.first - 1) &&
               pile > 20 * countWithin(band.last + 1, endOfBins);
    };
    const auto rangeOf = [](qint64 bin) { return static_cast<double>(bin) / binsPerUnit; };
    for (const Band& band : sickCodes) {
        if (isPile(band, 0.01))
            return rangeOf(band.first);
    }
    // Any other code must be common too, or the one farthest wall would pass for it.
    const qint64 common = std::max<qint64>(3, total_ / 5000);
    qint64 farthest = 0;
    for (auto bin = counts_.begin(); bin != counts_.end(); ++bin)
        farthest = bin.value() >= common ? std::max(farthest, bin.key()) : farthest;
    return isPile({farthest, farthest}, 0.1) ? std::optional(rangeOf(farthest)) : std::nullopt;
}

} // namespace simwright::carmen
