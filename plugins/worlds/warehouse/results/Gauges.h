#pragma once

#include "warehouse/work/Operations.h"

namespace simwright::warehouse {

std::vector<ChartSpec> warehouseCharts();

/// The channels and metrics of throughput, deadlines and batteries.
class Gauges {
public:
    Gauges(Operations& operations, WorldContext& context);

    void follow(const News& news);
    void finish(Time now);

private:
    /// A channel that falls silent while it has nothing to say.
    struct Slack {
        ChannelId channel;
        bool isLive = false;
    };

    struct DeadlineChannels {
        ChannelId met;
        ChannelId missed;
        Slack leastSlack;
    };

    void addDeadlineChannels();
    void put(ChannelId channel, Time time, double value);
    void sample(Time now);
    void sampleSlack(Time now);
    void sampleBatteries(Time now);
    /// Tasks a minute after `from`.
    double throughput(Time from, Time now) const;

    Operations& operations_;
    WorldContext& context_;
    ChannelId throughput_;
    ChannelId open_;
    std::optional<DeadlineChannels> deadlines_;
    /// By plan, if there are few.
    std::vector<Slack> orderSlacks_;
    std::optional<ChannelId> lowestBattery_;
    std::optional<ChannelId> meanBattery_;
    List<RobotId, ChannelId> batteries_;
    std::vector<Time> finishTimes_;
    double met_ = 0;
    double missed_ = 0;
    double lowestLevel_ = 1;
    Time lastStep_{};
    Time nextSample_{};
};

} // namespace simwright::warehouse
