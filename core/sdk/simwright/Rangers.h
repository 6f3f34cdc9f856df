#pragma once

#include <simwright/Channel.h>

#include <algorithm>

namespace simwright {

/// A key of Mount::sensorDefaults. The defaults under it are for rangers alone.
inline const QString rangerDefaults = QStringLiteral("rangers");

/// Whether a sensor measures single ranges, and nothing else but flags and counts.
inline bool isRanger(const std::vector<ChannelInfo>& channels)
{
    const auto isRange = [](const ChannelInfo& channel) { return channel.meaning == Meaning::Range; };
    return std::ranges::any_of(channels, isRange) &&
           std::ranges::all_of(channels,
                               [&](const ChannelInfo& each) { return each.discrete || isRange(each); });
}

} // namespace simwright
