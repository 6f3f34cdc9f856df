#pragma once

#include "warehouse/benchmark/Benchmark.h"
#include "warehouse/continuous/ContinuousDrive.h"
#include "warehouse/drive/StepTimer.h"
#include "warehouse/results/Cargo.h"
#include "warehouse/results/Gauges.h"
#include "warehouse/results/Herald.h"
#include "warehouse/results/Ledger.h"
#include "warehouse/results/Marks.h"
#include "warehouse/results/Traces.h"
#include "warehouse/scenery/Scenery.h"

namespace simwright::warehouse {

/// Joins a floor, a motion model, the work and its results.
class WarehouseWorld final : public World {
public:
    WarehouseWorld(const Settings& settings, WorldContext& context);

    Time step(Time now, Time limit) override;
    Motion motionOf(BodyId body, Time time) const override;
    void command(const QString& type, const Settings& arguments) override;
    Shapes draw() const override;
    void finish() override;

private:
    std::unique_ptr<Drive> makeDrive(const Settings& settings);
    /// A command can split a step of grid motion into several ticks.
    bool isBetweenSteps(Time time) const { return !isOnGrid_ || time % drive_->cellTime() == Time{}; }
    void report(const News& news);

    WorldContext& context_;
    bool isOnGrid_;
    bool endsWhenDone_;
    Layout layout_;
    std::unique_ptr<Benchmark> benchmark_;
    Scenery scenery_;
    /// Null in grid motion.
    ContinuousDrive* continuous_ = nullptr;
    std::unique_ptr<Drive> drive_;
    Operations operations_;
    std::span<const Errand> errands_;
    Timeline timeline_;
    Gauges gauges_;
    Traces traces_;
    Ledger ledger_;
    Herald herald_;
    Marks marks_;
    Cargo cargo_;
    StepTimer dispatchTimer_;
    StepTimer resultsTimer_;
};

} // namespace simwright::warehouse
