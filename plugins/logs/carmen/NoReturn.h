#pragma once

#include <QHash>

#include <optional>
#include <span>

namespace simwright::carmen {

/// How often each range occurs in a log, in the log's own unit.
class RangeCounts {
public:
    void add(std::span<const double> ranges);

    /// Of the positive ranges. 0 if there are none.
    double lowerQuartile() const;

    /// The least range that means no return, if the readings show one: a pile at the far end, where the
    /// ranges of real surfaces thin out.
    std::optional<double> noReturnLimit() const;

private:
    qint64 countWithin(qint64 from, qint64 to) const;

    /// By thousandths of the unit.
    QHash<qint64, qint64> counts_;
    qint64 total_ = 0;
};

} // namespace simwright::carmen
