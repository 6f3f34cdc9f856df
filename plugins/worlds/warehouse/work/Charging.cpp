#include "Charging.h"

#include <algorithm>

namespace simwright::warehouse {

Charging::Charging(const Layout& layout, Batteries& batteries, Dispatcher& dispatcher, Distances& distances)
    : layout_(layout),
      batteries_(batteries),
      dispatcher_(dispatcher),
      distances_(distances),
      clients_(layout.robots.size())
{
    for (const Area& area : layout.chargers) {
        for (const CellId cell : area.cells)
            chargers_.emplace(cell, RobotId::None);
    }
}

bool Charging::canUse(RobotId robot, CellId charger) const
{
    return zones_->at(charger) == zones_->workplaceFrom(layout_.robots[robot].cell);
}

void Charging::leaveCharger(RobotId robot)
{
    if (const CellId cell = std::exchange(clients_[robot].charger, CellId::None); cell != CellId::None) {
        chargers_[cell] = RobotId::None;
        --chargersInUse_;
    }
}

Supply Charging::advance(RobotId robot, Time length, const Progress& progress)
{
    Client& client = clients_[robot];
    Supply supply = client.supply;
    if (supply == Supply::Charging) {
        batteries_.charge(robot, length);
        if (!batteries_.isCharged(robot))
            return supply;
        leaveCharger(robot);
        dispatcher_.recall(robot);
        return Supply::Enough;
    }
    if (supply == Supply::Approaching && progress.cell == client.charger && progress.isAtRest) {
        ++client.charges;
        return Supply::Charging;
    }
    if (supply != Supply::Flat && batteries_.isFlat(robot)) {
        leaveCharger(robot);
        std::erase(queue_, robot);
        dispatcher_.halt(robot);
        return Supply::Flat;
    }
    // With no charger in reach, a robot works until it is flat.
    if (supply == Supply::Enough && batteries_.isLow(robot) &&
        std::ranges::any_of(chargers_, [&](const auto& charger) { return canUse(robot, charger.first); })) {
        dispatcher_.excuse(robot);
        supply = Supply::Low;
    }
    if (supply == Supply::Low && dispatcher_.dutyOf(robot) == Duty::None) {
        queue_.push_back(robot);
        supply = Supply::Queueing;
    }
    return supply;
}

void Charging::serveQueue(std::span<const Progress> progress, std::vector<Change>& changes)
{
    for (auto robot = queue_.begin(); robot != queue_.end() && chargersInUse_ < chargers_.size();) {
        Client& client = clients_[*robot];
        int fewestMoves = Distances::unreachable;
        for (const auto& [cell, holder] : chargers_) {
            if (holder != RobotId::None || !canUse(*robot, cell))
                continue;
            if (const int moves = distances_.estimate(progress[indexOf(*robot)].cell, cell);
                moves < fewestMoves) {
                fewestMoves = moves;
                client.charger = cell;
            }
        }
        if (client.charger == CellId::None) {
            ++robot;
            continue;
        }
        chargers_[client.charger] = *robot;
        ++chargersInUse_;
        client.supply = Supply::Approaching;
        std::erase_if(changes, [&](const Change& change) { return change.robot == *robot; });
        changes.push_back({*robot, client.supply});
        robot = queue_.erase(robot);
    }
}

std::vector<Charging::Change> Charging::follow(Time length, std::span<const Progress> progress)
{
    std::vector<Change> changes;
    if (!batteries_.canRunOut())
        return changes;
    if (!zones_ && !chargers_.empty())
        zones_.emplace(layout_.grid);
    for (std::size_t i = 0; i < progress.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        const Supply supply = advance(robot, length, progress[i]);
        if (supply != std::exchange(clients_[robot].supply, supply))
            changes.push_back({robot, supply});
    }
    serveQueue(progress, changes);
    return changes;
}

/// A robot whose home is kept for another takes that one's home. No two such chains end in one cell.
CellId Charging::parkingFor(RobotId robot) const
{
    CellId cell = layout_.robots[robot].home;
    for (std::size_t swaps = 0; swaps < chargersInUse_; ++swaps) {
        const auto charger = chargers_.find(cell);
        if (charger == chargers_.end() || charger->second == RobotId::None)
            break;
        cell = layout_.robots[charger->second].home;
    }
    return cell;
}

void Charging::steer(Time now, std::span<Errand> errands) const
{
    if (chargersInUse_ == 0)
        return;
    for (std::size_t i = 0; i < errands.size(); ++i) {
        const auto robot = static_cast<RobotId>(i);
        const Client& client = clients_[robot];
        if (client.charger != CellId::None) {
            errands[i] = {.goal = client.charger, .isIdle = false};
            if (client.supply == Supply::Charging)
                errands[i].staysUntil = now + std::max(batteries_.timeToCharge(robot), Time(1));
        } else if (errands[i].isIdle && errands[i].goal != CellId::None) {
            errands[i].goal = parkingFor(robot);
        }
    }
}

} // namespace simwright::warehouse
