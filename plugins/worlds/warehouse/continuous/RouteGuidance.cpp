#include "warehouse/continuous/Flood.h"
#include "warehouse/continuous/Guidance.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace simwright::warehouse {
namespace {

constexpr double rounding = 1e-6;
constexpr double leastCornerSpeed = 0.2;
constexpr Time retryInterval = std::chrono::seconds(2);

bool isOneMove(const Grid& grid, CellId from, CellId to)
{
    return to != CellId::None && std::ranges::any_of(headings, [&](Heading move) {
               return grid.after(from, move) == to || grid.afterDiagonal(from, move, turned(move, 1)) == to;
           });
}

class RouteGuidance final : public Guidance {
public:
    RouteGuidance(const Fleet& fleet, const Bound<Router>& router)
        : fleet_(fleet),
          grid_(fleet.grid),
          router_(router),
          longestLeg_(2 + static_cast<std::size_t>(std::ceil(fleet.model.longestField(0) / grid_.cellSize())))
    {
        for (const RobotStart& start : fleet.layout.robots)
            trips_.push_back({start.cell});
        router_.call([&](Router& strategy) { strategy.begin(grid_, {.allowsRings = false}); });
    }

    void update(Time now, std::span<const Errand> errands) override
    {
        for (std::size_t i = 0; i < trips_.size(); ++i)
            passCentres(i);
        for (std::size_t i = 0; i < trips_.size(); ++i) {
            Trip& trip = trips_[i];
            const Errand& errand = errands[i];
            if (errand.staysUntil > now) {
                stopSoon(i);
                trip.goal.reset();
            } else if (trip.goal != errand.goal) {
                trip.goal = errand.goal;
                trip.setbacks = 0;
                setOff(i, now);
            } else if (fleet_.robots[i].isObstructed() && !trip.ahead.empty()) {
                faceConflict(i, errands, now);
            } else if (trip.ahead.empty() && trip.behind != errand.goal && errand.goal != CellId::None) {
                if (trip.restsFor > Time{})
                    trip.retryAt = now + std::exchange(trip.restsFor, {});
                if (now >= trip.retryAt)
                    setOff(i, now);
            }
        }
    }

    Leg legOf(std::size_t i) override
    {
        const Trip& trip = trips_[i];
        if (trip.ahead.empty())
            return {grid_.centreOf(trip.behind), trip.yaw.value_or(fleet_.robots[i].chassis.yaw())};
        const Move move = moveBetween(trip.behind, trip.ahead[0]);
        std::size_t last = 0;
        while (last + 1 < std::min(trip.ahead.size(), longestLeg_) &&
               moveBetween(trip.ahead[last], trip.ahead[last + 1]) == move)
            ++last;
        trips_[i].yaw = std::atan2(-move.rows, move.columns);
        return {grid_.centreOf(trip.ahead[last]), *trip.yaw, speedBeforeCorners(i, last)};
    }

    bool isAtRest(std::size_t i) const override
    {
        const Trip& trip = trips_[i];
        const Chassis& chassis = fleet_.robots[i].chassis;
        return chassis.isStill() &&
               (trip.ahead.empty() || chassis.standsAt(grid_.centreOf(trip.ahead.back())));
    }

    std::vector<CellId> routeOf(std::size_t i) const override
    {
        return {trips_[i].ahead.begin(), trips_[i].ahead.end()};
    }

    void finish() override { fleet_.context.setMetric("detours", static_cast<double>(detours_)); }

private:
    struct Sighting {
        CellId cell = CellId::None;
        Time until{};
    };

    /// The robot is on the line from the centre of `behind` to that of the first cell `ahead`.
    struct Trip {
        CellId behind = CellId::None;
        std::deque<CellId> ahead;
        std::optional<double> yaw;
        /// The errand's, when it last set off.
        std::optional<CellId> goal;
        Time retryAt{};
        /// Once it is in its refuge.
        Time restsFor{};
        /// Until then it lets another robot give way.
        Time patientUntil{};
        int attempts = 0;
        /// How often it has had to make room on the way to this goal.
        int setbacks = 0;
        std::vector<Sighting> sightings;
    };

    struct Move {
        int rows = 0;
        int columns = 0;

        bool operator==(const Move&) const = default;
    };

    Move moveBetween(CellId from, CellId to) const
    {
        return {grid_.rowOf(to) - grid_.rowOf(from), grid_.columnOf(to) - grid_.columnOf(from)};
    }

    double distanceTo(std::size_t i, CellId cell) const
    {
        return (grid_.centreOf(cell) - fleet_.robots[i].chassis.position()).length();
    }

    CellId lastCellOf(const Trip& trip) const { return trip.ahead.empty() ? trip.behind : trip.ahead.back(); }

    /// Another robot may be about to come out from behind a shelf. `last` is where the leg ends.
    double speedBeforeCorners(std::size_t i, std::size_t last) const
    {
        const RobotModel& model = fleet_.model;
        const Trip& trip = trips_[i];
        for (std::size_t place = 0; place <= last && fleet_.robots[i].senses.needsLineOfSight(); ++place) {
            const CellId cell = trip.ahead[place];
            const CellId before = place == 0 ? trip.behind : trip.ahead[place - 1];
            const auto opensUp = [&](Heading side) {
                return grid_.isFree(grid_.beside(cell, side)) && !grid_.isFree(grid_.beside(before, side));
            };
            if (std::ranges::any_of(headings, opensUp)) {
                const double room = std::max(distanceTo(i, cell), grid_.cellSize()) - model.size.diameter;
                return std::max(model.speedToStopIn(room, 0), leastCornerSpeed);
            }
        }
        return model.driving.speed;
    }

    void passCentres(std::size_t i)
    {
        Trip& trip = trips_[i];
        const Chassis& chassis = fleet_.robots[i].chassis;
        while (!trip.ahead.empty()) {
            const Vec3 next = grid_.centreOf(trip.ahead[0]);
            const bool isPast =
                (next - chassis.position()).dot(next - grid_.centreOf(trip.behind)) < -rounding;
            if (!isPast && !chassis.standsAt(next))
                return;
            trip.behind = trip.ahead[0];
            trip.ahead.pop_front();
            trip.attempts = 0;
        }
    }

    /// Drops all of its route beyond the first centre that it can brake for.
    void stopSoon(std::size_t i)
    {
        Trip& trip = trips_[i];
        const Chassis& chassis = fleet_.robots[i].chassis;
        const double needed = fleet_.model.brakingDistance(chassis.speed()) - rounding;
        std::size_t kept = chassis.standsAt(grid_.centreOf(trip.behind)) ? 0 : 1;
        while (kept > 0 && kept < trip.ahead.size() && distanceTo(i, trip.ahead[kept - 1]) < needed)
            ++kept;
        trip.ahead.resize(std::min(kept, trip.ahead.size()));
    }

    /// Adds the way on from the end of what it has. False if there is none.
    bool extendToGoal(std::size_t i, std::span<const CellId> blocked)
    {
        Trip& trip = trips_[i];
        const RouteRequest request{static_cast<RobotId>(i), lastCellOf(trip), *trip.goal, blocked};
        trip.restsFor = {};
        if (request.goal == CellId::None || request.goal == request.from)
            return true;
        const std::vector<CellId> route = router_.call([&](Router& router) { return router.route(request); });
        CellId from = request.from;
        for (const CellId cell : route) {
            if (!isOneMove(grid_, from, cell) || std::ranges::find(blocked, cell) != blocked.end()) {
                router_.reject(QStringLiteral("the route of %1 makes a move from %2 that is not allowed")
                                   .arg(fleet_.robots[i].name(), grid_.nameOf(from)));
            }
            from = cell;
        }
        if (!route.empty() && from != request.goal)
            router_.reject(
                QStringLiteral("the route of %1 does not end at its goal").arg(fleet_.robots[i].name()));
        extend(i, route);
        return !route.empty();
    }

    void extend(std::size_t i, const std::vector<CellId>& cells)
    {
        Trip& trip = trips_[i];
        // A robot that stands between two centres need not touch the one only to come back to the other.
        if (trip.ahead.size() == 1 && !cells.empty() && cells[0] == trip.behind &&
            fleet_.robots[i].chassis.speed() == 0) {
            trip.behind = trip.ahead[0];
            trip.ahead.clear();
        }
        trip.ahead.insert(trip.ahead.end(), cells.begin(), cells.end());
    }

    void setOff(std::size_t i, Time now)
    {
        stopSoon(i);
        extendToGoal(i, {});
        trips_[i].retryAt = now + retryInterval;
    }

    void faceConflict(std::size_t i, std::span<const Errand> errands, Time now)
    {
        Robot& robot = fleet_.robots[i];
        if (now < trips_[i].patientUntil) {
            robot.forgetObstruction();
            return;
        }
        const Conflict conflict{static_cast<RobotId>(i), robot.obstructedFor(), trips_[i].attempts};
        if (router_.call([&](Router& router) { return router.react(conflict); }) == Reaction::Wait)
            return;
        robot.forgetObstruction();
        ++trips_[i].attempts;
        if (!robot.senses.mapError() || !goRound(i, now))
            askForRoom(i, errands, now);
        if (robot.senses.mapError() && !trips_[i].ahead.empty() && trips_[i].attempts == 1)
            signalGivingWay(i, now);
    }

    /// Were the robot that it faces to go round too, the two would meet again in the next aisle.
    void signalGivingWay(std::size_t giver, Time now)
    {
        const Time turning = fromSeconds(Ramp(0, pi, fleet_.model.turning).duration());
        for (std::size_t i = 0; i < trips_.size(); ++i) {
            if (i != giver && isJustAhead(giver, i) && isJustAhead(i, giver))
                trips_[i].patientUntil = now + turning + fleet_.cellTime();
        }
    }

    bool isJustAhead(std::size_t i, std::size_t other) const
    {
        const Chassis& chassis = fleet_.robots[i].chassis;
        const Vec3& place = fleet_.robots[other].chassis.position();
        const double reach =
            fleet_.model.size.diameter + fleet_.model.fieldLength(0, 0) + grid_.cellSize() / 2;
        return (place - chassis.position()).length() < reach && chassis.distanceAhead(place) > 0;
    }

    /// False if there is no way round, in which case it makes room and tries again later.
    bool goRound(std::size_t i, Time now)
    {
        Trip& trip = trips_[i];
        Robot& robot = fleet_.robots[i];
        const auto isBarred = [&](CellId cell) { return distanceTo(i, cell) > robot.freeDistance(); };
        const auto barred = std::ranges::find_if(trip.ahead, isBarred);
        const CellId obstacle =
            grid_.cellAt(grid_.centreOf(barred == trip.ahead.end() ? trip.ahead.back() : *barred) +
                         *robot.senses.mapError());

        stopSoon(i);
        if (!trip.ahead.empty() && isBarred(trip.ahead[0]))
            std::swap(trip.behind, trip.ahead[0]);
        const CellId from = lastCellOf(trip);
        std::vector<CellId> seen = cellsSensedBy(robot);
        seen.push_back(obstacle);
        std::erase_if(seen, [&](CellId cell) { return cell == from || !grid_.isFree(cell); });

        // What blocked it before counts too, or it would swing between two blocked aisles.
        std::erase_if(trip.sightings, [&](const Sighting& sighting) { return sighting.until < now; });
        std::vector<CellId> known = seen;
        for (const Sighting& sighting : trip.sightings) {
            if (sighting.cell != from && sighting.cell != trip.goal)
                known.push_back(sighting.cell);
        }
        if (grid_.isFree(obstacle))
            trip.sightings.push_back({obstacle, now + fleet_.model.safety.blockedFor});

        ++detours_;
        if (extendToGoal(i, known) || (known.size() > seen.size() && extendToGoal(i, seen)))
            return true;
        const int setbacks = std::min(++trip.setbacks, 6);
        extend(i, wayToRefuge(grid_, from, seen, 1 + setbacks, robot.whims));
        trip.restsFor = fromSeconds(toSeconds(fleet_.cellTime()) * robot.whims.uniform(2, 3 + 3 * setbacks));
        return false;
    }

    std::vector<CellId> cellsSensedBy(const Robot& robot) const
    {
        std::vector<CellId> cells;
        for (const Senses::Return& each : robot.senses.returns()) {
            // A return is on the near side of a thing, which is taken to be as big as a robot.
            const Vec3 away = (each.place - robot.chassis.position()).normalized();
            cells.push_back(
                grid_.cellAt(each.place + away * fleet_.model.radius() + *robot.senses.mapError()));
        }
        std::ranges::sort(cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

    /// It sounds its horn, and the parked robots that hear it move off for a while.
    void askForRoom(std::size_t asker, std::span<const Errand> errands, Time now)
    {
        const Chassis& chassis = fleet_.robots[asker].chassis;
        const std::array<CellId, 2> wanted{grid_.cellAt(chassis.position()), errands[asker].goal};
        for (std::size_t i = 0; i < trips_.size(); ++i) {
            Trip& trip = trips_[i];
            const bool isParked = errands[i].isIdle && errands[i].staysUntil <= now && trip.ahead.empty();
            const bool isOnGoal = trip.behind == errands[asker].goal;
            if (i == asker || !isParked || !(isOnGoal ? !errands[asker].isIdle : isJustAhead(asker, i)))
                continue;
            Random& whims = fleet_.robots[i].whims;
            std::vector<CellId> way = wayToRefuge(grid_, trip.behind, wanted, 3, whims);
            // From a dead end it follows the other out.
            if (way.empty())
                way = wayToRefuge(grid_, trip.behind, std::span(wanted).last(1), 3, whims);
            // Where there is no junction at all, it can still leave the goal.
            if (way.empty() && isOnGoal)
                way = wayFurtherOn(grid_, trip.behind, wanted, 3);
            extend(i, way);
            trip.restsFor = fleet_.model.safety.blockedFor;
        }
    }

    Fleet fleet_;
    const Grid& grid_;
    Bound<Router> router_;
    /// In cells. Nothing further on bears on its speed.
    std::size_t longestLeg_;
    std::vector<Trip> trips_;
    std::size_t detours_ = 0;
};

} // namespace

std::unique_ptr<Guidance> makeRouteGuidance(const Fleet& fleet, const Bound<Router>& router)
{
    return std::make_unique<RouteGuidance>(fleet, router);
}

} // namespace simwright::warehouse
