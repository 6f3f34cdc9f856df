#pragma once

#include "Decoder.h"

#include <simwright/LogReader.h>

namespace simwright::ros {

/// A channel of an MCAP file that Simwright wrote. Its description restores all that the channel was.
class ExportedChannel {
public:
    /// Throws Unreadable.
    ExportedChannel(Bytes description, LogSink& sink);
    /// Throws Unreadable.
    void add(Time logTime, const Value& message) const;

private:
    LogSink& sink_;
    StreamId stream_{};
    std::size_t width_ = 0;
    Time offset_{};
};

} // namespace simwright::ros
