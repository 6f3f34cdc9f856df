#pragma once

#include <simwright/Channel.h>
#include <simwright/Plugin.h>
#include <simwright/Settings.h>

namespace simwright {

enum class StreamId : std::uint32_t {};

/// Where a reader puts what it reads.
class LogSink {
public:
    virtual ~LogSink() = default;

    /// Declares channels that share a clock. A name that is taken gets a number after it.
    virtual StreamId addStream(std::vector<ChannelInfo> channels) = 0;
    /// `row` holds the values of all the stream's channels in order. The host sorts rows by time afterwards.
    virtual void append(StreamId stream, Time time, std::span<const double> row) = 0;

    /// A line that gave no sample. Lines with the same `cause` are counted and reported together.
    virtual void skip(qint64 line, const QString& cause) = 0;
    /// As `skip`, for a line that was read but deserves a remark. Line 0 means the whole file.
    virtual void note(qint64 line, const QString& remark) = 0;
    /// The value that the reader worked out for one of its options, for the import preview.
    virtual void detected(const QString& option, const QJsonValue& value) = 0;
    /// Call it now and then with the share done. Throws Cancelled to stop the reader.
    virtual void progress(double share) = 0;
};

class LogReaderPlugin : public Plugin {
public:
    /// `head` is the file's first 64 KiB.
    virtual Confidence probe(const QString& file, const QByteArray& head) const = 0;
    /// Throws InputError if the file cannot be read, or is ambiguous.
    virtual void read(const QString& file, const Settings& options, LogSink& sink) const = 0;
};

} // namespace simwright
