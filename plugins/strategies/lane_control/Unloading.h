#pragma once

#include "Board.h"
#include "Rules.h"

namespace simwright::cardeck {

/// Empties the ship in waves. Each is sized from the heel at its start, so that the ship stays level
/// whichever of its vehicles leave first.
class Unloading {
public:
    /// `cargo` holds the masses that were sent to each lane, from its far end.
    Unloading(const Site& site, const Rules& rules, Board& board,
              const List<LaneId, std::vector<double>>& cargo, const Picture& picture);

    void control(const Situation& situation, Signals& signalling);

private:
    struct Stock {
        LaneId lane{};
        /// The most that each of its vehicles can change the heel by leaving.
        std::vector<double> heelsDeg;
        std::size_t gone = 0;
        /// It has been opened for good.
        bool isCleared = false;

        // In the present wave.
        bool isInWave = false;
        std::size_t going = 0;
        std::ptrdiff_t tracksBefore = 0;
    };

    enum class Stage { Between, MovingRamps, Driving };

    std::vector<Stock*> freeToLeave();
    void chooseWave(double heelDeg, Signals& signalling);
    void openWave(const Situation& situation, Signals& signalling);
    void watchWave(const Situation& situation, Signals& signalling);

    const Site& site_;
    const Rules& rules_;
    Board& board_;
    std::vector<Stock> stocks_;
    Stage stage_ = Stage::Between;
    Time openedAt_{};
    Time deadline_{};
    /// The last time that the wave was seen to be under way.
    Time busyAt_{};
    double busyHeelDeg_ = 0;
};

} // namespace simwright::cardeck
