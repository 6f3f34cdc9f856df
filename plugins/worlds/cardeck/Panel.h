#pragma once

#include "cardeck/traffic/SignalBoard.h"

#include <simwright/World.h>

namespace simwright::cardeck {

/// The host's controls for the signals and the live settings.
class Panel {
public:
    Panel(WorldContext& context, const Settings& world, const Layout& layout, const SignalBoard& board);

    /// Reports the signals, if they have changed.
    void refresh();
    /// Moves the signs and lights to where the layout now has them.
    void turnRound();

    void showPhase(Phase phase) { context_.setControl(phase_, static_cast<double>(phase)); }
    void showNoise(double percent) { context_.setControl(noise_, percent); }
    void showSpeed(double speed) { context_.setControl(speed_, speed); }

private:
    /// The signs and lights in the views, for one loading end.
    struct Gantries {
        List<SignId, ControlId> signs;
        List<LoadingLaneId, ControlId> lights;
    };

    void addSettings(const Settings& world);
    void addLists();
    Gantries addGantries(bool isHidden);

    WorldContext& context_;
    const Layout& layout_;
    const SignalBoard& board_;
    std::optional<std::uint64_t> shownRevision_;
    std::optional<ControlId> loadingEnd_;
    ControlId phase_{};
    ControlId noise_{};
    ControlId speed_{};
    List<LaneId, ControlId> lanes_;
    List<LedId, ControlId> leds_;
    Gantries listed_;
    List<LoadingLaneId, ControlId> lightDecks_;
    Gantries shown_;
};

} // namespace simwright::cardeck
