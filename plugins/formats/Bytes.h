#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>

namespace simwright::formats {

/// A whole file as it is on disk. Throws InputError.
QByteArray readBytes(const QString& file);

/// "byte 84", for Problem::place.
QString bytePlace(qint64 offset);

/// A word from a file as a message shows it: in quotes, short and printable.
QString quoted(std::string_view word);

} // namespace simwright::formats
