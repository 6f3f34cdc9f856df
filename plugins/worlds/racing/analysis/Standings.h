#pragma once

#include "racing/analysis/Progression.h"
#include "racing/engine/Observer.h"

namespace simwright::racing {

/// Writes the table "standings" twice a second, and whenever a car drops out. The window shows it over the
/// views.
class Standings {
public:
    Standings(RunContext& context, QStringList carIds);

    void restart() { due_ = {}; }
    /// `progressions` are in grid order, or empty on a track that is not known.
    void follow(const Moment& moment, const Heat& heat, std::span<const Progression> progressions);

private:
    RunContext& context_;
    QStringList carIds_;
    TableId table_;
    std::ptrdiff_t carsOut_ = 0;
    Time due_{};
};

} // namespace simwright::racing
