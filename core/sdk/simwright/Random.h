#pragma once

#include <QString>

#include <array>
#include <cstdint>

namespace simwright {

/// A random stream (xoshiro256++) that depends only on a seed and a name, so that adding one changes no
/// other. The distributions are written out because those of <random> differ between standard libraries.
class Random {
public:
    Random(std::uint64_t seed, const QString& name);

    std::uint64_t next();
    /// In [0, 1).
    double uniform();
    double uniform(double low, double high);
    /// In [0, count), without bias. `count` must be positive.
    std::uint64_t below(std::uint64_t count);
    bool chance(double probability);
    double normal(double mean = 0, double deviation = 1);

private:
    std::array<std::uint64_t, 4> state_{};
};

} // namespace simwright
