#include "racing/embedded/EmbeddedEngine.h"

#include "racing/embedded/Contacts.h"
#include "racing/embedded/Instruments.h"
#include "racing/engine/GridSlot.h"

#include <tuple>

namespace simwright::racing {
namespace {

/// TORCS's ticks: it adds 2 ms to a clock until 20 ms have passed, which rounding makes 22 ms at times.
class RaceClock {
public:
    double now() const { return now_; }
    bool isCountingDown() const { return now_ < 0; }

    /// The milliseconds to the next tick.
    int advance()
    {
        if (++ticks_ < countdownTicks) {
            now_ = (firstTickMs + 20 * ticks_) / 1000.0;
            return 20;
        }
        // The clock starts again from 0 at the signal, which makes one long tick. Sensors lag it by a step.
        int milliseconds = ticks_ == countdownTicks ? 20 : 0;
        for (const double last = sum_; sum_ - last < 0.02; sum_ += 0.002)
            milliseconds += 2;
        now_ = sum_ - 0.002;
        return milliseconds;
    }

private:
    static constexpr int countdownTicks = 49;
    static constexpr int firstTickMs = -982;
    qint64 ticks_ = 0;
    double sum_ = 0;
    double now_ = firstTickMs / 1000.0;
};

Action withinRanges(Action action)
{
    const auto limit = [](double& value, double low) {
        value = std::isfinite(value) ? std::clamp(value, low, 1.0) : 0;
    };
    limit(action.accel, 0);
    limit(action.brake, 0);
    limit(action.clutch, 0);
    limit(action.steer, -1);
    return action;
}

class EmbeddedEngine final : public Engine {
public:
    explicit EmbeddedEngine(const EmbeddedOptions& options) : options_(options), model_(options.car)
    {
        model_.burnsFuel = options.fuel;
        model_.feelsDamage = options.damage;
    }

    CarFigures figures() const override { return figuresOf(model_.setup); }
    std::span<const CarState> cars() const override { return states_; }

    void start(const RaceSetup& setup) override
    {
        for (const Entrant& entrant : setup.grid)
            if (entrant.isRobot())
                throw EngineFailure("the robot '" + entrant.robot +
                                    "' races only in TORCS: set world.engine to torcs");
        racers_.clear();
        field_.clear();
        if (track_ != setup.track) {
            track_ = setup.track;
            edges_.emplace(*track_);
        }
        laps_ = setup.laps;
        clock_ = {};
        ++races_;
        const int count = int(setup.grid.size());
        states_.assign(count, {});
        for (int i = 0; i < count; ++i) {
            const Entrant& entrant = setup.grid[i];
            const GridSlot slot = gridSlot(*track_, i, count);
            std::optional<Random> noise;
            if (options_.sensorNoise)
                noise.emplace(options_.noiseSeed + races_, entrant.id);
            racers_.push_back({Car(model_, *track_, track_->placeAt(-slot.beforeLine, slot.offset)),
                               Instruments(entrant.sensors, noise), -slot.beforeLine});
        }
        for (Racer& racer : racers_)
            field_.push_back(&racer.car);
        for (int i = 0; i < count; ++i)
            read(i, noFocus);
        rank();
    }

    Time tick(std::span<const Action> actions) override
    {
        const bool frozen = clock_.isCountingDown();
        const int milliseconds = clock_.advance();
        const double seconds = milliseconds / 1000.0;
        for (size_t i = 0; i < racers_.size(); ++i) {
            if (!racers_[i].onTrack)
                continue;
            const Action action = withinRanges(actions[i]);
            if (frozen)
                racers_[i].car.rev(action.accel, seconds);
            else
                racers_[i].car.drive(action, seconds);
        }
        if (!frozen)
            resolveContacts(seconds);
        for (int i = 0; i < int(racers_.size()); ++i) {
            if (!racers_[i].onTrack)
                continue;
            countLaps(racers_[i], states_[i].sensors, seconds);
            read(i, actions[i].focusDeg);
            if (isOut(states_[i].sensors)) {
                retire(i);
                states_[i].status = CarStatus::Removed;
            }
        }
        rank();
        return std::chrono::milliseconds(milliseconds);
    }

    void retire(int car) override
    {
        racers_[car].onTrack = false;
        states_[car].placement.velocity = {};
        std::erase(field_, &racers_[car].car);
    }

private:
    struct Racer {
        Car car;
        Instruments instruments;
        /// Metres since the start line of the first lap.
        double progress = 0;
        int laps = 0;
        double lapBegan = 0;
        std::optional<double> finishedAt;
        bool onTrack = true;
    };

    void resolveContacts(double seconds)
    {
        for (size_t a = 0; a < field_.size(); ++a)
            for (size_t b = a + 1; b < field_.size(); ++b)
                meetEachOther(*field_[a], *field_[b], model_.setup, seconds);
        for (Car* car : field_)
            meetBarriers(*car, *track_, model_.setup);
    }

    void countLaps(Racer& racer, Sensors& sensors, double seconds) const
    {
        const double length = track_->length();
        double moved = racer.car.place().station - sensors.distFromStart;
        if (std::abs(moved) > length / 2)
            moved -= std::copysign(length, moved);
        sensors.distRaced += moved;
        racer.progress += moved;
        const double beyondLine = racer.progress - (racer.laps + 1) * length;
        if (beyondLine < 0 || moved <= 0)
            return;
        const double crossed = clock_.now() - seconds * beyondLine / moved;
        sensors.lastLapTime = crossed - racer.lapBegan;
        racer.lapBegan = crossed;
        if (++racer.laps == laps_)
            racer.finishedAt = crossed;
    }

    void read(int index, int focusDeg)
    {
        Racer& racer = racers_[index];
        const Car& car = racer.car;
        CarState& state = states_[index];
        state.sensors.curLapTime = clock_.now() - racer.lapBegan;
        racer.instruments.readCar(car, *track_, state.sensors);
        racer.instruments.readRays(car, *edges_, focusDeg, clock_.now(), state.sensors);
        racer.instruments.readOpponents(car, field_, state.sensors);
        state.placement = {car.position() + Vec3{0, 0, heightAboveGround}, car.rollPitchYaw(),
                           car.velocity()};
    }

    bool isOut(const Sensors& sensors) const
    {
        return (options_.damage && sensors.damage > wreckedAt) || sensors.fuel <= 0 ||
               (options_.lapTimeLimit && sensors.curLapTime > 84.5 + track_->length() / 10);
    }

    void rank()
    {
        const auto standing = [&](size_t i) {
            const Racer& racer = racers_[i];
            return std::tuple(!racer.finishedAt, racer.finishedAt.value_or(-racer.progress), i);
        };
        for (size_t i = 0; i < racers_.size(); ++i) {
            int position = 1;
            for (size_t other = 0; other < racers_.size(); ++other)
                position += standing(other) < standing(i) ? 1 : 0;
            states_[i].sensors.racePos = position;
        }
    }

    EmbeddedOptions options_;
    CarModel model_;
    std::shared_ptr<const Track> track_;
    std::optional<RoadEdges> edges_;
    std::uint64_t races_ = 0;
    int laps_ = 0;
    RaceClock clock_;
    std::vector<Racer> racers_;
    /// The cars that are still on the track.
    std::vector<Car*> field_;
    std::vector<CarState> states_;
};

} // namespace

Schema embeddedProperties()
{
    Schema schema{
        prop::flag("damage", true,
                   "Whether damage adds drag, and puts a car out above 10000. It is always counted."),
        prop::flag("fuel", true, "Whether cars burn fuel, and are out when it is gone."),
        prop::flag("lap_time_limit", true,
                   "Puts a car out whose lap takes over 84.5 s plus a second for each 10 m."),
        prop::flag("sensor_noise", false,
                   "Gaussian noise: 10% on the track rays, 2% on opponents, 1% on focus."),
        prop::group("car", carProperties(), "The setup of every car on the embedded engine.")};
    // Damage and fuel also apply to TORCS.
    for (Property& property : std::span(schema).subspan(2))
        property = property.shownIf("engine", {"embedded"});
    return schema;
}

std::unique_ptr<Engine> makeEmbeddedEngine(const EmbeddedOptions& options)
{
    return std::make_unique<EmbeddedEngine>(options);
}

std::unique_ptr<Engine> makeEmbeddedEngine(const Settings& world, RunContext& context)
{
    return makeEmbeddedEngine({readCarSetup(world.group("car")), world.flag("damage"), world.flag("fuel"),
                               world.flag("lap_time_limit"), world.flag("sensor_noise"),
                               context.random("sensor_noise").next()});
}

} // namespace simwright::racing
