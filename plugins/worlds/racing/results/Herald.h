#pragma once

#include "racing/engine/Observer.h"

#include <simwright/World.h>

namespace simwright::racing {

/// The run's events: starts, laps, who finished or retired, and failures.
class Herald final : public Observer {
public:
    explicit Herald(WorldContext& context) : context_(context) {}

    void beginHeat(const Heat& heat) override;
    void follow(const Moment& moment) override;
    void heatFailed(const Heat& heat, const QString& cause) override;
    void endHeat(const Heat& heat, std::span<const Result> results) override;
    /// Fails the run if an engine did. Until then the other races go on.
    void finish() override;

private:
    void announce(std::size_t slot, const Result& result);

    struct Told {
        std::size_t laps = 0;
        bool isOut = false;
    };

    WorldContext& context_;
    const Heat* heat_ = nullptr;
    Time time_{};
    /// In grid order.
    std::vector<Told> told_;
    QStringList failures_;
};

} // namespace simwright::racing
