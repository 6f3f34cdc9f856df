#include "core/analysis/Scales.h"

namespace simwright::analysis {

std::vector<double> ticksOf(const Extent& extent, double most)
{
    const double least = (extent.high - extent.low) / most;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    const double step = decade * (least <= 2 * decade ? 2 : (least <= 5 * decade ? 5 : 10));
    const double first = std::ceil(extent.low / step);
    std::vector<double> ticks;
    for (int i = 0; i <= most && (first + i) * step <= extent.high; ++i)
        ticks.push_back((first + i) * step);
    return ticks;
}

QString tickLabel(double value)
{
    return QString::number(value, 'g', 10);
}

Color rampAt(double share)
{
    constexpr Color stops[] = {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}};
    constexpr int last = std::size(stops) - 1;
    const double place = share > 0 ? std::min(share, 1.0) * last : 0;
    const int stop = std::min(static_cast<int>(place), last - 1);
    const auto mix = [&](std::uint8_t Color::*part) {
        return static_cast<std::uint8_t>(
            qRound(std::lerp(stops[stop].*part, stops[stop + 1].*part, place - stop)));
    };
    return {mix(&Color::red), mix(&Color::green), mix(&Color::blue)};
}

} // namespace simwright::analysis
