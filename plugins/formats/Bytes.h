#pragma once

#include <QByteArray>
#include <QString>

namespace simwright::formats {

/// A whole file as it is on disk. Throws InputError.
QByteArray readBytes(const QString& file);

/// "byte 84", for Problem::place.
QString bytePlace(qint64 offset);

} // namespace simwright::formats
