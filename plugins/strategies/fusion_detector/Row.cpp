#include "Row.h"

#include <algorithm>

namespace simwright::cardeck::fusion {
namespace {

constexpr double neighbourhood = 12;
/// This many posts in a row that have never seen anything may all be stuck.
constexpr int mostUnproven = 2;

} // namespace

Row::Row(std::vector<Station> stations) : stations_(std::move(stations))
{
    std::ranges::stable_sort(stations_, {}, &Station::along);
}

std::span<const Station> Row::beyond(double along) const
{
    return {std::ranges::upper_bound(stations_, along + level, {}, &Station::along), stations_.end()};
}

int Row::trustedBetween(double from, double to, double clearSince) const
{
    int count = 0;
    for (const Station& station : beyond(from)) {
        if (station.along >= to - level)
            break;
        count += station.gauge->isTrusted() && station.gauge->coveredUntil() <= clearSince ? 1 : 0;
    }
    return count;
}

double Row::nextTrusted(double along) const
{
    for (const Station& station : beyond(along)) {
        if (station.gauge->isTrusted())
            return station.along;
    }
    return endless;
}

const Station* Row::barrier(double along) const
{
    int unproven = 0;
    for (const Station& station : beyond(along)) {
        if (station.gauge->isTrusted() && (station.gauge->isProven() || ++unproven > mostUnproven))
            return &station;
    }
    return nullptr;
}

bool Row::isAlone(const Station& station) const
{
    return trustedBetween(station.along - neighbourhood, station.along) == 0 &&
           nextTrusted(station.along) > station.along + neighbourhood;
}

void Row::notePassage(double from, double to, double since) const
{
    for (const Station& station : beyond(from)) {
        if (station.along >= to - level)
            break;
        station.gauge->notePassedBy(since);
    }
}

} // namespace simwright::cardeck::fusion
