#pragma once

#include <QIODevice>

#include <functional>

namespace simwright {

/// The file ends up whole, or as it was. Throws InputError if it cannot be written.
void writeAtomically(const QString& file, const std::function<void(QIODevice&)>& write);
void writeAtomically(const QString& file, const QByteArray& content);

} // namespace simwright
