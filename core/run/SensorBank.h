#pragma once

#include "core/logs/ChannelStatistics.h"
#include "core/run/ErrorChain.h"
#include "core/run/HostServices.h"
#include "core/run/Outputs.h"
#include "core/run/Schedule.h"
#include "core/scenario/Scenario.h"
#include "core/scenario/SensorRows.h"
#include "core/scene/Scene.h"

#include <simwright/Sensor.h>

#include <queue>

namespace simwright {

/// The sensors of one run: mounts them, fires them in order of time, and delivers their readings.
class SensorBank {
public:
    struct Surroundings {
        const Scenario& scenario;
        const Settings& settings;
        HostServices& services;
        Scene& scene;
        Outputs& outputs;
        /// Null if nobody will look at the sensors.
        RunRecord* record;
        std::function<std::optional<double>(const QString& mount, const QString& name, Time)> quantity;
    };

    explicit SensorBank(Surroundings surroundings);

    /// Puts on a mount the sensors that name it. They first fire at or after `from`.
    /// A sensor that cannot be made is left out, and listed in `problems`.
    void populate(const Mount& mount, Time from);
    /// Reports the sensors whose mount is none of `mountNames`.
    void checkMounts(const QStringList& mountNames);
    const std::vector<Problem>& problems() const { return problems_; }

    /// Fires and delivers all that is due up to `end`.
    void runUntil(Time end);
    /// Fires every sensor once at time 0, with no latency or errors, for the editor.
    void preview();

    std::span<const SensorInfo> infos() const { return infos_; }
    std::optional<Reading> latest(SensorId sensor, int channel) const;
    void setFault(SensorId sensor, Fault fault, Time now);
    /// `id` names one sensor, or an entry that stands for several. False if it names none.
    bool setFault(const QString& id, Fault fault, Time now);
    /// `changes` has keys of the "errors" group. Throws std::invalid_argument if they do not fit it.
    void setErrors(SensorId sensor, const QJsonObject& changes, Time now);
    void addMetrics(std::map<QString, double>& metrics) const;

private:
    class Firing;

    struct Pending {
        Time arrival;
        std::vector<double> row;
    };

    /// An entry of "sensors". The sensors of a row or a fleet pool their figures.
    struct Source {
        QString id;
        std::map<QString, ChannelStatistics> statistics;
    };

    struct Wanted {
        SensorEntry entry;
        std::size_t source = 0;
        const PluginInfo* plugin = nullptr;
        bool placed = false;
    };

    struct Mounted {
        const PluginInfo* plugin;
        std::unique_ptr<Sensor> sensor;
        Attachment frame;
        Schedule schedule;
        Time latency;
        ErrorChain errors;
        Random random;
        std::size_t source = 0;
        std::size_t track = 0;
        bool needsTrace = false;
        std::size_t nextFiring = 0;
        OutputId output{};
        /// Where each channel starts among the readings; the last is their total width.
        std::vector<std::size_t> offsets;
        std::vector<ChannelStatistics*> statistics;
        /// The readings, then their true values.
        std::vector<double> row;
        std::vector<Pending> pending;
        std::vector<double> latest;
        Time latestTime{};
    };

    struct Due {
        Time time;
        bool isDelivery = false;
        std::size_t sensor = 0;

        auto operator<=>(const Due&) const = default;
    };

    void mount(const Wanted& wanted, const Mount& mount, bool isFleet, Time from);
    Schedule scheduleOf(const Settings& settings) const;
    void scheduleNext(std::size_t index);
    void sample(std::size_t index, Time time);
    void fire(std::size_t index, Time time);
    void deliver(Mounted& sensor, Time time, std::span<const double> row);

    Surroundings around_;
    std::uint64_t seed_;
    std::deque<Source> sources_;
    std::vector<Wanted> wanted_;
    std::multimap<QString, std::size_t> wantedByMount_;
    std::vector<std::size_t> fleets_;
    std::deque<Mounted> sensors_;
    std::vector<SensorInfo> infos_;
    QSet<QString> ids_;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
    std::vector<Problem> problems_;
};

} // namespace simwright
