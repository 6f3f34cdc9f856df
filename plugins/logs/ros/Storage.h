#pragma once

#include "Cursor.h"

#include <QFile>

#include <functional>
#include <string>

// Getting at a bag's bytes.
namespace simwright::ros {

class MappedFile {
public:
    /// Throws InputError.
    explicit MappedFile(const QString& file);
    Bytes bytes() const { return bytes_; }

private:
    QFile file_;
    Bytes bytes_;
};

bool isZstd(Bytes bytes);

/// Hands out the data piece by piece, so memory follows what is there and not what a header claims.
/// `method` is zstd, lz4 or bz2. Returns false if the data stops early. Throws Unreadable.
bool unpack(Bytes method, Bytes packed, const std::function<void(Bytes)>& take);

/// All that there is of one chunk or message.
std::string unpacked(Bytes method, Bytes packed);

} // namespace simwright::ros
