#pragma once

#include "racing/engine/Observer.h"

#include <simwright/World.h>

namespace simwright::racing {

Property telemetryProperty();
std::vector<ChartSpec> telemetryCharts();

/// Publishes each car's readings and actions as the channels `<car>.<name>`.
class Telemetry final : public Observer {
public:
    /// `isFull` adds the rays, the wheels and the rest.
    Telemetry(const QStringList& carIds, bool isFull, RunContext& context);

    void beginHeat(const Heat& heat) override;
    void follow(const Moment& moment) override;

private:
    struct Car {
        /// In the order of the table of channels.
        std::vector<ChannelId> channels;
        std::optional<Time> lastSample;
    };

    RunContext& context_;
    std::vector<Car> cars_;
    const Heat* heat_ = nullptr;
};

} // namespace simwright::racing
