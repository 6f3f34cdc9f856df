#pragma once

#include "Clock.h"
#include "ValueColumn.h"

namespace simwright::table {

/// A clock and the columns whose readings it times.
struct Section {
    Clock clock;
    std::vector<ValueColumn> values;
    /// In a log with a row for each reading, the columns that give its sensor's name and its unit.
    std::optional<std::size_t> nameColumn;
    std::optional<std::size_t> unitColumn;

    /// One for each value column, or for each run of columns name[0], name[1]...
    /// `sensor` and `unit` are a row's cells in the name and unit columns.
    std::vector<ChannelInfo> channels(const QString& sensor, const QString& unit) const;
};

/// Gives each column its part, and tells the sink what was worked out.
std::vector<Section> planSections(const Survey& survey, const Options& options, LogSink& sink);

} // namespace simwright::table
