#include "core/logs/McapExport.h"

#include "core/record/Encoding.h"

#include <simwright/Problem.h>

#include <QIODevice>
#include <QJsonDocument>
#include <QtEndian>

#include <charconv>
#include <map>
#include <queue>

namespace simwright {
namespace {

enum class Op : char {
    Header = 1,
    Footer = 2,
    Schema = 3,
    Channel = 4,
    Message = 5,
    Chunk = 6,
    MessageIndex = 7,
    ChunkIndex = 8,
    Statistics = 11,
    SummaryOffset = 14,
    DataEnd = 15,
};

constexpr const char* magic = "\x89MCAP0\r\n";
constexpr int numberSchema = 1;
constexpr int arraySchema = 2;

template <int size>
QByteArray bytes(qint64 number)
{
    const qint64 little = qToLittleEndian(number);
    return {reinterpret_cast<const char*>(&little), size};
}

QByteArray counted(const QByteArray& content)
{
    return bytes<4>(content.size()) + content;
}

QByteArray record(Op op, const QByteArray& content)
{
    return static_cast<char>(op) + bytes<8>(content.size()) + content;
}

QByteArray schemaRecord(int id)
{
    const QByteArray number = R"({"type":["number","null"]})";
    const QByteArray value = id == numberSchema ? number : R"({"type":"array","items":)" + number + '}';
    return record(Op::Schema, bytes<2>(id) +
                                  counted(id == numberSchema ? "simwright.Number" : "simwright.Array") +
                                  counted("jsonschema") +
                                  counted(R"({"type":"object","properties":{"value":)" + value +
                                          R"(,"no_return":{"type":"array","items":{"type":"integer"}}}})"));
}

QByteArray channelRecord(qint64 id, const ChannelInfo& info, Time offset)
{
    QJsonObject description = encoding::encode(std::vector{info}).first().toObject();
    if (offset != Time{})
        description["time_offset_ns"] = QString::number(offset.count());
    const QByteArray metadata =
        counted("simwright") + counted(QJsonDocument(description).toJson(QJsonDocument::Compact));
    return record(Op::Channel, bytes<2>(id) + bytes<2>(info.width == 1 ? numberSchema : arraySchema) +
                                   counted(info.name.toUtf8()) + counted("json") + counted(metadata));
}

/// JSON has no infinity, so a no-return is a null whose index is listed.
QByteArray sampleJson(std::span<const double> values)
{
    QByteArray json = values.size() == 1 ? R"({"value":)" : R"({"value":[)";
    QByteArrayList noReturns;
    for (std::size_t i = 0; i < values.size(); ++i) {
        char digits[32];
        if (i > 0)
            json += ',';
        if (isValue(values[i]))
            json.append(digits, std::to_chars(digits, std::end(digits), values[i]).ptr - digits);
        else
            json += "null";
        if (isNoReturn(values[i]))
            noReturns.append(QByteArray::number(static_cast<qint64>(i)));
    }
    if (values.size() != 1)
        json += ']';
    if (!noReturns.isEmpty())
        json += R"(,"no_return":[)" + noReturns.join(',') + ']';
    return json + '}';
}

/// Takes messages in order of time.
class McapWriter {
public:
    McapWriter(QIODevice& output, const QByteArrayList& channels) : output_(output), channels_(channels)
    {
        write(magic + record(Op::Header, counted("") + counted("Simwright")));
        write(schemas_ + channels_.join());
    }

    void add(qint64 channel, Time time, const QByteArray& data)
    {
        constexpr qsizetype chunkSize = 1 << 20;
        start_ = messages_++ == 0 ? time : start_;
        chunkStart_ = chunk_.isEmpty() ? time : chunkStart_;
        end_ = time;
        const QByteArray stamp = bytes<8>(time.count());
        chunkEntries_[channel] += stamp + bytes<8>(chunk_.size());
        chunk_ +=
            record(Op::Message, bytes<2>(channel) + bytes<4>(counts_[channel]++) + stamp + stamp + data);
        if (chunk_.size() >= chunkSize)
            writeChunk();
    }

    void finish()
    {
        if (!chunk_.isEmpty())
            writeChunk();
        write(record(Op::DataEnd, bytes<4>(0)));
        const qint64 summaryStart = written_;
        QByteArray offsets;
        for (const QByteArray& group : {schemas_, channels_.join(), statistics(), chunkIndexes_.join()}) {
            if (!group.isEmpty())
                offsets +=
                    record(Op::SummaryOffset, group.left(1) + bytes<8>(written_) + bytes<8>(group.size()));
            write(group);
        }
        write(offsets + record(Op::Footer, bytes<8>(summaryStart) + bytes<8>(written_) + bytes<4>(0)) +
              magic);
    }

private:
    void write(const QByteArray& data)
    {
        output_.write(data);
        written_ += data.size();
    }

    void writeChunk()
    {
        // The zstd frame has a checksum, so the chunk's own stays 0.
        const QByteArray packed = encoding::compress(chunk_);
        const QByteArray times = bytes<8>(chunkStart_.count()) + bytes<8>(end_.count());
        const qint64 start = written_;
        write(record(Op::Chunk, times + bytes<8>(chunk_.size()) + bytes<4>(0) + counted("zstd") +
                                    bytes<8>(packed.size()) + packed));
        const qint64 end = written_;
        QByteArray offsets;
        for (const auto& [channel, entries] : chunkEntries_) {
            offsets += bytes<2>(channel) + bytes<8>(written_);
            write(record(Op::MessageIndex, bytes<2>(channel) + counted(entries)));
        }
        chunkIndexes_.append(record(Op::ChunkIndex, times + bytes<8>(start) + bytes<8>(end - start) +
                                                        counted(offsets) + bytes<8>(written_ - end) +
                                                        counted("zstd") + bytes<8>(packed.size()) +
                                                        bytes<8>(chunk_.size())));
        noteBlockUse(static_cast<std::size_t>(chunk_.size()));
        chunk_.resize(0);
        chunkEntries_.clear();
    }

    QByteArray statistics() const
    {
        QByteArray counts;
        for (const auto& [channel, count] : counts_)
            counts += bytes<2>(channel) + bytes<8>(count);
        const QByteArray noAttachmentsOrMetadata = bytes<8>(0);
        return record(Op::Statistics, bytes<8>(messages_) + bytes<2>(2) + bytes<4>(channels_.size()) +
                                          noAttachmentsOrMetadata + bytes<4>(chunkIndexes_.size()) +
                                          bytes<8>(start_.count()) + bytes<8>(end_.count()) +
                                          counted(counts));
    }

    QIODevice& output_;
    QByteArray schemas_ = schemaRecord(numberSchema) + schemaRecord(arraySchema);
    QByteArrayList channels_;
    qint64 written_ = 0;
    qint64 messages_ = 0;
    std::map<qint64, qint64> counts_;
    Time start_{};
    Time end_{};
    QByteArray chunk_;
    Time chunkStart_{};
    std::map<qint64, QByteArray> chunkEntries_;
    QByteArrayList chunkIndexes_;
};

} // namespace

void writeSignalsMcap(QIODevice& output, const std::vector<SignalPtr>& exported)
{
    if (exported.size() > 65'535)
        throw InputError({}, {},
                         QStringLiteral("MCAP holds 65535 channels, and there are %1").arg(exported.size()));
    using Due = std::pair<Time, std::size_t>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due;
    std::vector<std::size_t> sizes;
    for (const SignalPtr& signal : exported) {
        sizes.push_back(signal->size());
        if (sizes.back() > 0)
            due.emplace(signal->time(0), sizes.size() - 1);
    }
    // MCAP has no times before 0.
    const Time offset = due.empty() ? Time{} : std::min(Time{}, due.top().first);
    QByteArrayList channels;
    for (const SignalPtr& signal : exported)
        channels.append(channelRecord(channels.size() + 1, signal->info(), offset));

    McapWriter writer(output, channels);
    std::vector<std::size_t> next(exported.size());
    while (!due.empty()) {
        const auto [time, i] = due.top();
        due.pop();
        writer.add(static_cast<qint64>(i) + 1, time - offset, sampleJson(exported[i]->values(next[i])));
        if (++next[i] < sizes[i])
            due.emplace(exported[i]->time(next[i]), i);
    }
    writer.finish();
}

} // namespace simwright
