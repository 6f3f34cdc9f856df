#pragma once

#include "warehouse/benchmark/Benchmark.h"

namespace simwright::warehouse {

/// Ends the run once every robot is on its home, and scores it.
class OneShot final : public Benchmark {
public:
    OneShot(const Layout& layout, WorldContext& context);

    void update(Time /*now*/, TaskSink& /*sink*/) override {}
    void taskFinished(const Task& /*task*/, Time /*now*/) override {}
    bool isExhausted() const override { return isSolved_; }

    bool isOneShot() const override { return true; }
    void afterStep(Time now, const Drive& drive) override;
    void finish() override;

private:
    QString whyUnsolved() const;

    const Layout& layout_;
    WorldContext& context_;
    ChannelId onGoal_;
    /// When each robot last came to its goal. Empty while it is elsewhere.
    std::vector<std::optional<Time>> arrivals_;
    Time now_{};
    Time cellTime_{};
    bool isSolved_ = false;
};

} // namespace simwright::warehouse
