#include "Telemetry.h"

namespace simwright::racing {
namespace {

/// One car in one tick, and room for what has to be worked out.
struct Source {
    const Sensors& sensors;
    const Placement& placement;
    const Action& action;
    std::array<double, 3> scratch{};

    std::span<const double> one(double value)
    {
        scratch[0] = value;
        return {scratch.data(), 1};
    }
};

using Values = std::span<const double>;

struct Feed {
    const char* name;
    const char* unit;
    Values (*read)(Source&);
    bool isBasic = true;
    Meaning meaning = Meaning::Other;
    int width = 1;
    QStringList fields = {};
};

template <double Sensors::*field>
Values sensed(Source& source)
{
    return {&(source.sensors.*field), 1};
}

template <double Action::*field>
Values asked(Source& source)
{
    return {&(source.action.*field), 1};
}

const std::vector<Feed>& feeds()
{
    static const std::vector<Feed> all = {
        {"speed", "km/h", sensed<&Sensors::speedX>, true, Meaning::Speed},
        {"dist_from_start", "m", sensed<&Sensors::distFromStart>},
        {"dist_raced", "m", sensed<&Sensors::distRaced>},
        {"track_pos", "", sensed<&Sensors::trackPos>},
        {"angle", "rad", sensed<&Sensors::angle>},
        {"rpm", "", sensed<&Sensors::rpm>},
        {"gear", "", [](Source& from) { return from.one(from.sensors.gear); }},
        {"accel", "", asked<&Action::accel>},
        {"brake", "", asked<&Action::brake>},
        {"steer", "", asked<&Action::steer>},
        {"damage", "", sensed<&Sensors::damage>},
        {"fuel", "l", sensed<&Sensors::fuel>},
        {"lap_time", "s", sensed<&Sensors::curLapTime>},
        {"position",
         "m",
         [](Source& from) {
             from.scratch = {from.placement.position.x, from.placement.position.y};
             return Values(from.scratch.data(), 2);
         },
         true,
         Meaning::Position,
         2,
         {"x", "y"}},
        {"race_pos", "", [](Source& from) { return from.one(from.sensors.racePos); }, false},
        {"clutch", "", asked<&Action::clutch>, false},
        {"speed_y", "km/h", sensed<&Sensors::speedY>, false},
        {"speed_z", "km/h", sensed<&Sensors::speedZ>, false},
        {"z", "m", sensed<&Sensors::z>, false},
        {"wheel_spin",
         "rad/s",
         [](Source& from) { return Values(from.sensors.wheelSpinVel); },
         false,
         Meaning::Other,
         4,
         {"front_right", "front_left", "rear_right", "rear_left"}},
        {"track", "m", [](Source& from) { return Values(from.sensors.track); }, false, Meaning::Other,
         rayCount},
        {"opponents", "m", [](Source& from) { return Values(from.sensors.opponents); }, false, Meaning::Other,
         opponentSectors},
        {"focus", "m", [](Source& from) { return Values(from.sensors.focus); }, false, Meaning::Other,
         focusRayCount},
    };
    return all;
}

} // namespace

Property telemetryProperty()
{
    return prop::choice("telemetry", {"basic", "full", "off"},
                        "Each car's channels. Full adds the rays, the wheels and the opponents. Off is the "
                        "quickest, for studies.");
}

std::vector<ChartSpec> telemetryCharts()
{
    return {{"Speed", {"*.speed"}}, {"Across the track", {"*.track_pos"}}};
}

Telemetry::Telemetry(const QStringList& carIds, bool isFull, RunContext& context) : context_(context)
{
    for (const QString& id : carIds) {
        std::vector<ChannelId>& channels = cars_.emplace_back().channels;
        for (const Feed& feed : feeds()) {
            if (!feed.isBasic && !isFull)
                break;
            channels.push_back(
                context.addChannel({id + '.' + feed.name, feed.unit, feed.meaning, feed.width, feed.fields}));
        }
    }
}

void Telemetry::beginHeat(const Heat& heat)
{
    heat_ = &heat;
    // A gap, so that no chart or comparison joins one race to the next.
    for (Car& car : cars_) {
        const std::optional<Time> last = std::exchange(car.lastSample, std::nullopt);
        for (std::size_t i = 0; last && i < car.channels.size(); ++i)
            context_.publish(car.channels[i], *last + Time(1), std::vector(feeds()[i].width, notSent));
    }
}

void Telemetry::follow(const Moment& moment)
{
    const std::vector<Feed>& all = feeds();
    for (std::size_t slot = 0; slot < moment.cars.size(); ++slot) {
        if (!moment.progress[slot].isRunning)
            continue;
        Source source{moment.cars[slot].sensors, moment.cars[slot].placement, moment.actions[slot]};
        Car& car = cars_[heat_->carNumbers[slot]];
        car.lastSample = moment.time;
        for (std::size_t i = 0; i < car.channels.size(); ++i)
            context_.publish(car.channels[i], moment.time, all[i].read(source));
    }
}

} // namespace simwright::racing
