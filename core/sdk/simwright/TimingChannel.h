#pragma once

#include <QString>

namespace simwright {

/// A channel whose name starts with this holds measured CPU times. It is charted and recorded like any other,
/// but its values stay out of the digest.
inline const QString timingChannelPrefix = QStringLiteral("timing.");

} // namespace simwright
