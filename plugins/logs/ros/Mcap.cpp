#include "Container.h"
#include "Storage.h"

#include <simwright/Problem.h>

#include <zlib.h>

#include <map>

namespace simwright::ros {
namespace {

enum class Op : std::uint8_t { Footer = 2, Schema = 3, Channel = 4, Message = 5, Chunk = 6 };

constexpr Bytes magic = "\x89MCAP0\r\n";
constexpr std::size_t prefixSize = 9;

class McapFile {
public:
    explicit McapFile(Contents& contents) : contents_(contents) {}

    void read(Bytes bytes)
    {
        Cursor file(bytes);
        file.take(magic.size());
        std::size_t start = file.offset();
        for (; file.left() >= prefixSize; start = file.offset()) {
            contents_.progress(static_cast<double>(start) / static_cast<double>(bytes.size()));
            const auto op = file.read<Op>();
            const auto length = file.read<std::uint64_t>();
            if (op == Op::Footer && length == 20 && file.left() >= length)
                return;
            const bool isWhole = length <= file.left();
            if (op == Op{} || (!isWhole && op != Op::Chunk))
                break;
            try {
                if (op == Op::Chunk)
                    readChunk(Cursor(file.takeAtMost(length)));
                else
                    readRecord(op, Cursor(file.take(length)));
            } catch (const Unreadable& error) {
                if (isWhole)
                    contents_.warnAt(start, "a record was skipped: " + toText(error.what()));
            }
            if (!isWhole)
                break;
        }
        contents_.warnAt(start, cutOff);
    }

private:
    struct Schema {
        std::string name;
        std::string encoding;
        std::string data;
    };

    void readChunk(Cursor chunk)
    {
        chunk.take(2 * sizeof(std::uint64_t));
        const auto size = chunk.read<std::uint64_t>();
        const auto crc = chunk.read<std::uint32_t>();
        const Bytes method = chunk.counted();
        const auto storedSize = chunk.read<std::uint64_t>();
        const Bytes stored = chunk.takeAtMost(storedSize);
        const std::string buffer = method.empty() ? std::string() : unpacked(method, stored);
        const Bytes bytes = method.empty() ? stored : buffer;
        if (stored.size() == storedSize && crc != 0 &&
            crc != crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()))
            throw Unreadable("the chunk's checksum is wrong");
        for (Cursor records(bytes); records.left() > 0;) {
            const auto op = records.read<Op>();
            readRecord(op, Cursor(records.take(records.read<std::uint64_t>())));
        }
        if (bytes.size() < size)
            throw Unreadable("the chunk is shorter than it says");
    }

    void readRecord(Op op, Cursor record)
    {
        if (op == Op::Schema) {
            const auto id = record.read<std::uint16_t>();
            Schema schema{std::string(record.counted()), std::string(record.counted()),
                          std::string(record.counted())};
            if (id != 0)
                schemas_.try_emplace(id, std::move(schema));
        } else if (op == Op::Channel) {
            readChannel(record);
        } else if (op == Op::Message) {
            const auto topic = topics_.find(record.read<std::uint16_t>());
            record.take(sizeof(std::uint32_t));
            const Time logTime(record.read<std::int64_t>());
            record.take(sizeof(std::uint64_t));
            if (topic == topics_.end())
                contents_.warn("messages of a channel that the file does not declare were skipped");
            else
                contents_.addMessage(topic->second, logTime, record.rest());
        }
    }

    void readChannel(Cursor record)
    {
        const auto id = record.read<std::uint16_t>();
        if (topics_.contains(id))
            return;
        const auto found = schemas_.find(record.read<std::uint16_t>());
        const Schema none;
        const Schema& schema = found == schemas_.end() ? none : found->second;
        Topic topic{record.counted(), schema.name, record.counted(), schema.encoding, schema.data};
        for (Cursor metadata(record.counted()); metadata.left() > 0;) {
            const Bytes key = metadata.counted();
            const Bytes value = metadata.counted();
            if (key == "simwright")
                topic.exported = value;
        }
        topics_[id] = contents_.addTopic(topic);
    }

    Contents& contents_;
    std::map<std::uint16_t, Schema> schemas_;
    std::map<std::uint16_t, std::size_t> topics_;
};

} // namespace

void readMcap(const QString& file, Contents& contents)
{
    const MappedFile mapped(file);
    if (!mapped.bytes().starts_with(magic))
        throw InputError(file, {}, "it does not start as an MCAP file of version 0 does");
    McapFile(contents).read(mapped.bytes());
}

} // namespace simwright::ros
