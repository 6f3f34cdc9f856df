#include "Atlas.h"

#include "Lanes.h"

namespace simwright::warehouse::traffic {
namespace {

constexpr std::size_t stepsBetweenTolls = 40;
constexpr std::uint32_t noRegion = 0xffffffff;

/// The states to settle in a step, to renew fields.
constexpr std::size_t leastRenewal = 20'000;
constexpr std::size_t renewalPerRobot = 20;

} // namespace

Atlas::Atlas(const Roads& roads, const MoveRules& rules, const Tuning& tuning, std::size_t robots)
    : roads_(roads),
      congestionWeight_(tuning.congestionWeight),
      search_(roads, rules.turnsTakeAStep ? stepCost : 0),
      lanes_(laneTolls(roads, robots, tuning.laneWeight)),
      congestion_(roads),
      tolls_(std::make_shared<Tolls>(lanes_)),
      robots_(robots)
{
    const std::size_t mostFields = tuning.fieldBytes / (roads.size() * Field::bytesPerCell);
    const int widest = roads.grid().rows() + roads.grid().columns();
    for (divide(); regions_.size() > mostFields && radius_ < widest; divide())
        radius_ += 1 + radius_ / 8;
}

void Atlas::divide()
{
    regions_.clear();
    regionOf_.assign(roads_.size(), noRegion);
    std::vector<int> moves(roads_.size(), radius_ + 1);
    std::vector<CellId> queue;
    for (std::size_t i = 0; i < roads_.size(); ++i) {
        if (regionOf_[i] != noRegion || !roads_.grid().isFree(static_cast<CellId>(i)))
            continue;
        // A new landmark also takes over the cells that are nearer to it than to their own.
        queue = {static_cast<CellId>(i)};
        moves[i] = 0;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const CellId cell = queue[next];
            regionOf_[indexOf(cell)] = static_cast<std::uint32_t>(regions_.size());
            for (const Heading move : headings) {
                const CellId to = roads_.after(cell, move);
                if (to != CellId::None && moves[indexOf(cell)] + 1 < moves[indexOf(to)]) {
                    moves[indexOf(to)] = moves[indexOf(cell)] + 1;
                    queue.push_back(to);
                }
            }
        }
        regions_.push_back({queue.front()});
    }
}

const SharedField& Atlas::fieldTowards(CellId goal)
{
    Region& region = regions_[regionOf_[indexOf(goal)]];
    region.usedIn = step_;
    if (!region.field)
        region.field = search_.towards(region.landmark, tolls_);
    return region.field;
}

void Atlas::follow(std::span<const Traveller> robots)
{
    ++step_;
    if (congestionWeight_ <= 0)
        return;
    congestion_.observe(robots);
    if (step_ % stepsBetweenTolls == 0) {
        auto tolls = std::make_shared<Tolls>(lanes_);
        congestion_.charge(*tolls, congestionWeight_);
        tolls_ = std::move(tolls);
    }
    renewFields();
}

void Atlas::renewFields()
{
    const auto allowance = static_cast<std::ptrdiff_t>(leastRenewal + renewalPerRobot * robots_);
    renewalCredit_ = std::min(renewalCredit_ + allowance, allowance);
    for (std::size_t looked = 0; looked < regions_.size() && renewalCredit_ > 0; ++looked) {
        Region& region = regions_[nextToRenew_++ % regions_.size()];
        if (!region.field || &region.field->tolls() == tolls_.get())
            continue;
        const std::size_t before = search_.work();
        region.field = region.usedIn + 1 == step_ ? search_.towards(region.landmark, tolls_) : nullptr;
        renewalCredit_ -= static_cast<std::ptrdiff_t>(search_.work() - before);
    }
}

} // namespace simwright::warehouse::traffic
