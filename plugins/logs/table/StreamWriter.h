#pragma once

#include <simwright/LogReader.h>

namespace simwright::table {

/// Hands one stream's rows to the sink. Where a clock ticks in whole seconds, it spreads the rows of each
/// second evenly over it.
class StreamWriter {
public:
    StreamWriter(LogSink& sink, std::vector<ChannelInfo> channels, bool ticksInSeconds);

    void append(Time time, std::span<const double> row);
    /// Call it after the last row. True if any rows were spread.
    bool finish();

private:
    void flush();

    LogSink* sink_;
    StreamId stream_;
    bool spreads_;
    bool hasSpread_ = false;
    /// Rows wait here, so that a late one still finds the others of its second.
    std::vector<Time> times_;
    std::vector<double> values_;
};

} // namespace simwright::table
