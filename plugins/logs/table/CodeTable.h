#pragma once

#include <QHash>
#include <QString>

#include <optional>
#include <string_view>
#include <vector>

namespace simwright::table {

/// The readings that a column's codes stand for. A code is a number, a range of numbers or a word.
class CodeTable {
public:
    /// Adds entries such as "0=20, 1..62=25..635, 63=no_return, OPEN=1". Returns the first that is malformed.
    std::optional<QString> addEntries(const QString& text);
    /// Adds a list of codes, such as "0, -1, timeout", that mean no return. Returns the first that is
    /// malformed.
    std::optional<QString> addNoReturns(const QString& text);

    bool isEmpty() const { return ranges_.empty() && words_.isEmpty(); }

    std::optional<double> find(double code) const
    {
        for (const Range& range : ranges_) {
            if (code >= range.first && code <= range.last)
                return range.reading + (code - range.first) * range.slope;
        }
        return std::nullopt;
    }

    /// Case does not matter.
    std::optional<double> find(std::string_view word) const;

private:
    struct Range {
        double first = 0;
        double last = 0;
        double reading = 0;
        double slope = 0;
    };

    bool add(const QString& code, const QString& reading);

    std::vector<Range> ranges_;
    QHash<QString, double> words_;
};

} // namespace simwright::table
