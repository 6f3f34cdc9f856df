#include "Merges.h"

namespace simwright::cardeck {

void Merges::join(const Point& point, VehicleId vehicle, double start, double end)
{
    lines_[point].push_back({vehicle, start, end});
}

void Merges::leave(VehicleId vehicle)
{
    for (auto& [point, line] : lines_)
        std::erase_if(line, [&](const Ticket& ticket) { return ticket.vehicle == vehicle; });
}

void Merges::giveWay(Fleet& fleet)
{
    constexpr double room = 1.5;
    for (const VehicleId id : limited_)
        fleet.drivers[id].mergeLimit = std::numeric_limits<double>::infinity();
    limited_.clear();

    const auto isThrough = [&](const Ticket& ticket) {
        const Driver& driver = fleet.drivers[ticket.vehicle];
        return driver.rear() >= ticket.end || (fleet.states[driver.id].isParked && !driver.isLeaving);
    };
    for (auto& [point, line] : lines_) {
        while (!line.empty() && isThrough(line.front()))
            line.pop_front();
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double leaderToGo = line[i - 1].end - fleet.drivers[line[i - 1].vehicle].rear();
            double& limit = fleet.drivers[line[i].vehicle].mergeLimit;
            limit = std::min(limit, std::max(line[i].start, line[i].end - leaderToGo - room));
            limited_.push_back(line[i].vehicle);
        }
    }
}

} // namespace simwright::cardeck
