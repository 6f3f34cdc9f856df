#include "Reserve.h"

namespace simwright::cardeck {

Reserve::Reserve(const Site& site, const CheckInList& vehicles, const Access& access, double marginMetres)
{
    for (const VehicleId vehicle : vehicles.ids()) {
        std::vector<LaneId> lanes = access.lanesFor(vehicle);
        std::ranges::sort(lanes);
        const auto known = std::ranges::find(choices_, lanes, &Choice::lanes);
        choiceOf_.add(static_cast<std::size_t>(known - choices_.begin()));
        if (known == choices_.end())
            choices_.emplace_back().lanes = std::move(lanes);
        lengths_.add(vehicles[vehicle].build.length + site.parkingGap);
    }

    for (std::size_t i = 0; i < choices_.size(); ++i) {
        Choice& choice = choices_[i];
        for (const LaneId lane : choice.lanes)
            choice.spare += std::max(site.lanes[lane].path.length() - marginMetres, 0.0);
        for (const VehicleId vehicle : vehicles.ids()) {
            const std::vector<LaneId>& own = choices_[choiceOf_[vehicle]].lanes;
            if (!own.empty() && std::ranges::includes(choice.lanes, own)) {
                choice.spare -= lengths_[vehicle];
                choice.longest = std::max(choice.longest, lengths_[vehicle]);
            }
        }
        for (Choice& other : choices_) {
            other.drawsOn.resize(site.lanes.size());
            if (std::ranges::includes(choice.lanes, other.lanes))
                continue;
            for (const LaneId lane : choice.lanes)
                other.drawsOn[lane].push_back(i);
        }
    }
}

Reserve::Spare Reserve::spareAtStart(double waste) const
{
    Spare spare;
    for (const Choice& choice : choices_)
        spare.push_back(choice.spare - waste * choice.longest * static_cast<double>(choice.lanes.size()));
    return spare;
}

bool Reserve::allows(const Spare& spare, VehicleId vehicle, LaneId lane) const
{
    return std::ranges::all_of(choices_[choiceOf_[vehicle]].drawsOn[lane],
                               [&](std::size_t choice) { return spare[choice] >= lengths_[vehicle]; });
}

void Reserve::take(Spare& spare, VehicleId vehicle, LaneId lane) const
{
    for (const std::size_t choice : choices_[choiceOf_[vehicle]].drawsOn[lane])
        spare[choice] -= lengths_[vehicle];
}

} // namespace simwright::cardeck
