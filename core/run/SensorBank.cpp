#include "core/run/SensorBank.h"

#include "core/run/QueryTrace.h"
#include "core/scenario/Json.h"
#include "core/scenario/Validation.h"

#include <QVarLengthArray>

namespace simwright {

class SensorBank::Firing final : public Sample {
public:
    Firing(SensorBank& bank, std::size_t index, Time time)
        : bank_(bank),
          index_(index),
          sensor_(bank.sensors_[index]),
          time_(time),
          motion_(bank.around_.scene.motion(sensor_.frame.body, time).carrying(sensor_.frame.offset)),
          view_(bank.around_.scene, time, sensor_.frame.body),
          hasTruth_(static_cast<qsizetype>(sensor_.offsets.size()) - 1)
    {
        std::ranges::fill(hasTruth_, false);
        std::ranges::fill(sensor_.row, noReturn);
        if (std::exchange(sensor_.needsTrace, false))
            trace_.emplace(view_, motion_.pose);
    }

    Time time() const override { return time_; }
    const Motion& motion() const override { return motion_; }
    const SceneQuery& scene() const override
    {
        return trace_ ? static_cast<const SceneQuery&>(*trace_) : view_;
    }
    BodyId carrier() const override { return sensor_.frame.body; }
    Random& random() override { return sensor_.random; }

    std::vector<Neighbour> neighbours(double radius) const override
    {
        std::vector<Neighbour> found;
        const Scene& scene = bank_.around_.scene;
        for (std::size_t i = 0; i < bank_.sensors_.size(); ++i) {
            const Mounted& other = bank_.sensors_[i];
            if (i == index_ || (other.frame.body != BodyId::None && !scene.contains(other.frame.body)))
                continue;
            const Pose pose = scene.motion(other.frame.body, time_).pose * other.frame.offset;
            if ((pose.position - motion_.pose.position).length() > radius)
                continue;
            const std::size_t fired = other.schedule.countUpTo(time_);
            found.push_back({bank_.infos_[i].id, bank_.infos_[i].type, pose,
                             fired > 0 ? other.schedule.firing(fired - 1) : std::nullopt,
                             other.schedule.firing(fired)});
        }
        return found;
    }

    std::optional<double> quantity(const QString& name) const override
    {
        return bank_.around_.quantity(bank_.infos_[index_].mount, name, time_);
    }

    std::span<double> reading(int channel) override { return slot(channel, 0); }

    std::span<double> truth(int channel) override
    {
        const std::span<double> values = slot(channel, sensor_.offsets.back());
        hasTruth_[channel] = true;
        return values;
    }

    void finish()
    {
        for (int channel = 0; channel < hasTruth_.size(); ++channel) {
            if (!hasTruth_[channel])
                std::ranges::copy(reading(channel), truth(channel).begin());
        }
        if (trace_)
            bank_.around_.record->write(
                [&](Catalog& catalog) { catalog.sensors[sensor_.track].fieldOfView = trace_->shapes(); });
    }

private:
    std::span<double> slot(int channel, std::size_t base)
    {
        if (channel < 0 || channel >= hasTruth_.size())
            throw std::out_of_range("it writes to channel " + std::to_string(channel) +
                                    ", which it does not declare");
        const std::size_t first = sensor_.offsets[channel];
        return std::span(sensor_.row).subspan(base + first, sensor_.offsets[channel + 1] - first);
    }

    SensorBank& bank_;
    std::size_t index_;
    Mounted& sensor_;
    Time time_;
    Motion motion_;
    Scene::View view_;
    std::optional<QueryTrace> trace_;
    QVarLengthArray<bool, 16> hasTruth_;
};

void SensorBank::scheduleNext(std::size_t index)
{
    Mounted& sensor = sensors_[index];
    if (const std::optional<Time> time = sensor.schedule.firing(sensor.nextFiring++))
        due_.push({*time, false, index});
}

void SensorBank::runUntil(Time end)
{
    while (!due_.empty() && due_.top().time <= end) {
        const Due due = due_.top();
        due_.pop();
        Mounted& sensor = sensors_[due.sensor];
        if (due.isDelivery) {
            deliver(sensor, due.time, sensor.pending.front().row);
            sensor.pending.erase(sensor.pending.begin());
        } else if (sensor.frame.body == BodyId::None || around_.scene.contains(sensor.frame.body)) {
            fire(due.sensor, due.time);
            scheduleNext(due.sensor);
        }
    }
}

void SensorBank::sample(std::size_t index, Time time)
{
    Firing firing(*this, index, time);
    sensors_[index].plugin->guarded([&] { sensors_[index].sensor->sample(firing); });
    firing.finish();
}

void SensorBank::fire(std::size_t index, Time time)
{
    sample(index, time);
    Mounted& sensor = sensors_[index];
    sensor.errors.apply(time, infos_[index].channels, std::span(sensor.row).first(sensor.offsets.back()));
    if (sensor.latency == Time{}) {
        deliver(sensor, time, sensor.row);
    } else {
        sensor.pending.push_back({time + sensor.latency, sensor.row});
        due_.push({time + sensor.latency, true, index});
    }
}

void SensorBank::deliver(Mounted& sensor, Time time, std::span<const double> row)
{
    around_.outputs.append(sensor.output, time, row);
    const std::span<const double> readings = row.first(sensor.offsets.back());
    for (std::size_t i = 0; i < sensor.statistics.size(); ++i)
        sensor.statistics[i]->add(
            time, readings.subspan(sensor.offsets[i], sensor.offsets[i + 1] - sensor.offsets[i]));
    if (!std::ranges::all_of(readings, isNotSent)) {
        sensor.latest.assign(readings.begin(), readings.end());
        sensor.latestTime = time;
    }
}

void SensorBank::preview()
{
    for (std::size_t index = 0; index < sensors_.size(); ++index) {
        sample(index, Time{});
        deliver(sensors_[index], Time{}, sensors_[index].row);
    }
}

std::optional<Reading> SensorBank::latest(SensorId id, int channel) const
{
    const Mounted& sensor = sensors_.at(static_cast<std::size_t>(id));
    const std::size_t first = sensor.offsets.at(channel);
    const std::size_t end = sensor.offsets.at(channel + 1);
    if (sensor.latest.empty())
        return std::nullopt;
    return Reading{sensor.latestTime, std::span(sensor.latest).subspan(first, end - first)};
}

void SensorBank::setFault(SensorId id, Fault fault, Time now)
{
    Mounted& sensor = sensors_.at(static_cast<std::size_t>(id));
    if (sensor.errors.fault() == fault)
        return;
    sensor.errors.setFault(fault);
    if (around_.record)
        around_.record->write([&](Catalog& catalog) {
            catalog.sensors[sensor.track].faults.push_back({now, fault});
        });
}

void SensorBank::setErrors(SensorId id, const QJsonObject& changes, Time now)
{
    Mounted& sensor = sensors_.at(static_cast<std::size_t>(id));
    try {
        const Settings errors =
            validate(merged(sensor.errors.model().json, changes),
                     findProperty(sensor.plugin->schema, "errors")->children, {}, "errors")
                .orThrow();
        sensor.errors.setModel(std::make_shared<ErrorModel>(errors));
        if (changes.contains("fault"))
            setFault(id, faultNamed(errors.text("fault")), now);
    } catch (const InputError& error) {
        // The slip is the world's, not the user's.
        throw std::invalid_argument(error.what());
    }
}

bool SensorBank::setFault(const QString& id, Fault fault, Time now)
{
    bool found = false;
    for (const SensorInfo& info : infos_) {
        if (info.id == id || sources_[sensors_[static_cast<std::size_t>(info.handle)].source].id == id) {
            setFault(info.handle, fault, now);
            found = true;
        }
    }
    return found;
}

void SensorBank::addMetrics(std::map<QString, double>& metrics) const
{
    metrics.try_emplace("sensor_count", static_cast<double>(sensors_.size()));
    for (const Source& source : sources_) {
        for (const auto& [channel, statistics] : source.statistics) {
            const QString prefix = "sensors." + source.id + '.' + channel + '.';
            metrics[prefix + "count"] = static_cast<double>(statistics.samples);
            metrics[prefix + "no_return_count"] = static_cast<double>(statistics.noReturns);
            if (statistics.values > 0) {
                metrics[prefix + "mean"] = statistics.mean();
                metrics[prefix + "min"] = statistics.minimum;
                metrics[prefix + "max"] = statistics.maximum;
            }
        }
    }
}

} // namespace simwright
