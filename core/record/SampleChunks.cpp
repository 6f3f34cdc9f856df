#include "core/record/SampleChunks.h"

#include "core/record/Encoding.h"

#include <cstring>
#include <utility>

namespace simwright::encoding {
namespace {

struct PieceHeader {
    std::uint64_t stream = 0;
    std::uint64_t rows = 0;
};

constexpr std::size_t planeCount = sizeof(std::uint64_t);

} // namespace

void ChunkPacker::add(std::size_t number, const Stream& stream, std::size_t first, std::size_t last)
{
    const std::size_t rows = last - first;
    const std::size_t count = rows * (stream.width() + 1);
    cells_.resize(count);
    std::uint64_t previous = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        const auto time = static_cast<std::uint64_t>(stream.time(first + row).count());
        cells_[row] = time - std::exchange(previous, time);
        std::size_t column = 0;
        for (const double value : stream.row(first + row))
            cells_[++column * rows + row] = std::bit_cast<std::uint64_t>(value);
    }
    noteBlockUse(count * sizeof(double));

    const PieceHeader header{number, rows};
    raw_.append(reinterpret_cast<const char*>(&header), sizeof header);
    const std::size_t start = bytes();
    raw_.resize(static_cast<qsizetype>(start + count * planeCount));
    // In this form the compiler turns the loop into vector shuffles.
    char* __restrict planes = raw_.data() + start;
    const char* __restrict source = reinterpret_cast<const char*>(cells_.data());
    for (std::size_t cell = 0; cell < count; ++cell) {
#pragma GCC unroll 8
        for (std::size_t plane = 0; plane < planeCount; ++plane)
            planes[plane * count + cell] = source[cell * planeCount + plane];
    }
}

QByteArray ChunkPacker::take()
{
    QByteArray packed = compress(raw_);
    raw_.resize(0);
    return packed;
}

void unpackChunk(const QByteArray& packed, const std::function<Stream&(qint64)>& streamOf)
{
    const QByteArray raw = decompress(packed);
    std::span rest(reinterpret_cast<const std::uint8_t*>(raw.constData()),
                   static_cast<std::size_t>(raw.size()));
    while (!rest.empty()) {
        PieceHeader header;
        require(rest.size() >= sizeof header, "a block of samples is cut short");
        std::memcpy(&header, rest.data(), sizeof header);
        rest = rest.subspan(sizeof header);
        Stream& stream = streamOf(static_cast<qint64>(header.stream));
        const std::size_t rows = header.rows;
        require(rows <= rest.size() / planeCount / (stream.width() + 1), "a block of samples is cut short");
        const std::size_t count = rows * (stream.width() + 1);
        const auto take = [&](std::size_t cell) {
            std::uint64_t bits = 0;
            for (std::size_t plane = 0; plane < planeCount; ++plane)
                bits |= std::uint64_t{rest[plane * count + cell]} << (8 * plane);
            return bits;
        };
        std::vector<double> values(stream.width());
        std::uint64_t time = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            time += take(row);
            for (std::size_t column = 0; column < values.size(); ++column)
                values[column] = std::bit_cast<double>(take((column + 1) * rows + row));
            stream.append(Time(static_cast<Time::rep>(time)), values);
        }
        rest = rest.subspan(count * planeCount);
    }
}

} // namespace simwright::encoding
