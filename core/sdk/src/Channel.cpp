#include <simwright/Channel.h>

#include <algorithm>

namespace simwright {

Vec3 ChannelInfo::beamDirection(int beam) const
{
    const int rings = static_cast<int>(scan.elevations.size());
    const int perRing = std::max(1, width / std::max(1, rings));
    const double angle = scan.firstAngle + scan.angleStep * (beam % perRing);
    const double elevation = rings > 0 ? scan.elevations[std::min(beam / perRing, rings - 1)] : 0;
    return {std::cos(elevation) * std::cos(angle), std::cos(elevation) * std::sin(angle),
            std::sin(elevation)};
}

std::size_t Series::countUpTo(Time instant) const
{
    std::size_t low = 0;
    std::size_t high = size();
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (time(middle) <= instant)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

} // namespace simwright
