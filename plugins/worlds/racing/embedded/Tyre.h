#pragma once

#include "racing/embedded/CarSetup.h"

namespace simwright::racing {

/// A tyre's force against its slip, which is the contact patch's sliding speed over the wheel's speed.
/// Both curves are tabulated, since a tick needs each dozens of times.
class Tyre {
public:
    explicit Tyre(const CarSetup& car)
    {
        for (int i = 0; i <= entries; ++i) {
            const double slip = std::max(1e-9, largestSlip * i / entries);
            const double scaled = car.tyreB * slip;
            const double force =
                car.tyreGrip * (1 + car.camberGrip) * (1 + car.slidingGrip * slip) *
                std::sin(car.tyreC * std::atan(std::lerp(scaled, std::atan(scaled), car.tyreE)));
            secants_[i] = force / slip;
            loadFactors_[i] = 0.8 + 0.8 * std::pow(0.25, largestLoad * i / entries / ratedLoad);
        }
    }

    /// Force over slip, for a unit of load and of surface friction.
    double secant(double slip) const
    {
        return slip < largestSlip ? lookUp(secants_, slip * (entries / largestSlip))
                                  : secants_.back() * largestSlip / slip;
    }
    /// Grip falls from 1.6 towards 0.8 as the load grows. `load` is in wheel loads at rest.
    double loadFactor(double load) const
    {
        return load < largestLoad ? lookUp(loadFactors_, load * (entries / largestLoad))
                                  : loadFactors_.back();
    }

private:
    static constexpr int entries = 384;
    static constexpr double largestSlip = 1.5;
    static constexpr double largestLoad = 6;
    /// Where the load factor is 1.
    static constexpr double ratedLoad = 1.2;
    using Table = std::array<double, entries + 1>;

    static double lookUp(const Table& table, double position)
    {
        const int below = std::min(int(position), entries - 1);
        return table[below] + (table[below + 1] - table[below]) * (position - below);
    }

    Table secants_{};
    Table loadFactors_{};
};

} // namespace simwright::racing
