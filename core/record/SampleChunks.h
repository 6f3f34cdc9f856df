#pragma once

#include "core/signals/Stream.h"

#include <QByteArray>

#include <functional>

namespace simwright::encoding {

/// Gathers rows of many streams for one compressed block, so that a stream costs a few bytes of its own at
/// each flush. Rows go column by column and byte plane by byte plane, which compresses well.
class ChunkPacker {
public:
    /// Rows `first` up to `last` of the stream that has this number in the recording.
    void add(std::size_t number, const Stream& stream, std::size_t first, std::size_t last);
    /// Before compression.
    std::size_t bytes() const { return static_cast<std::size_t>(raw_.size()); }
    /// Compresses what was added, and starts afresh.
    QByteArray take();

private:
    QByteArray raw_;
    /// The rows that are no repeats.
    std::vector<std::size_t> heads_;
    std::vector<std::uint64_t> cells_;
};

/// Appends a chunk's rows to their streams. Throws std::runtime_error if it is damaged.
void unpackChunk(const QByteArray& packed, const std::function<Stream&(qint64 number)>& streamOf);

} // namespace simwright::encoding
