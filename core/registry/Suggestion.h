#pragma once

#include <QStringList>

namespace simwright {

/// The end of a message about an unknown name: "; did you mean 'x'?", or nothing if there are no candidates.
QString suggestion(const QString& wrong, const QStringList& candidates);

} // namespace simwright
