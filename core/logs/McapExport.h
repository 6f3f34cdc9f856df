#pragma once

#include "core/signals/SignalStore.h"

class QIODevice;

namespace simwright {

/// An indexed MCAP file with a topic of JSON messages for each signal, which the MCAP reader restores
/// exactly. Throws InputError if there are more signals than the format can number.
void writeSignalsMcap(QIODevice& output, const std::vector<SignalPtr>& exported);

} // namespace simwright
