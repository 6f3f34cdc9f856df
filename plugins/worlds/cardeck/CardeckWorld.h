#pragma once

#include "Bridge.h"
#include "Figures.h"
#include "Ledger.h"
#include "Panel.h"
#include "Wiring.h"

namespace simwright::cardeck {

/// Puts the parts together: signals guide the traffic, sensors watch it, and strategies set the signals.
class CardeckWorld final : public World {
public:
    CardeckWorld(const Settings& settings, WorldContext& context);

    Time step(Time now, Time limit) override;
    Motion motionOf(BodyId body, Time time) const override { return figures_.motionOf(body, time); }
    void command(const QString& type, const Settings& arguments) override;
    Shapes draw() const override;
    std::optional<double> quantity(const QString& mount, const QString& name, Time time) const override;
    void finish() override;

private:
    void start(bool willStep);
    void plan();
    void runCycle(Time now);
    void followProgress(Time now);
    void admit(Time now);
    void keep(const News& news, Time now);
    void fitQueues();
    void setSignal(const QString& type, const Settings& arguments);
    void setPhase(Phase phase);
    void turnRound(const Settings& arguments);
    Truth truth() const { return {traffic_.vehicles(), traffic_.states(), changed_}; }

    Settings settings_;
    WorldContext& context_;
    Layout layout_;
    Wiring wiring_;
    SignalBoard board_;
    Traffic traffic_;
    Figures figures_;
    Panel panel_;
    Ledger ledger_;
    Watch watch_;
    Bridge bridge_;

    double speed_;
    double airTemperatureC_;
    bool hasStarted_ = false;
    /// Since when the present phase has had nothing left to do.
    std::optional<Time> doneSince_;
    // Since the last cycle.
    std::vector<VehicleId> changed_;
    std::vector<Notice> notices_;
};

} // namespace simwright::cardeck
