#pragma once

#include <simwright/Problem.h>

#include <QFile>

namespace simwright::study {

/// Throws InputError with the system's reason, which a short write gives only at the next attempt.
inline void appendAll(QFile& file, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            throw InputError(file.fileName(), {}, "cannot be written: " + file.errorString());
        bytes = bytes.sliced(written);
    }
}

} // namespace simwright::study
