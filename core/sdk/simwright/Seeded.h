#pragma once

#include <QtGlobal>

namespace simwright {

/// A second base for a Strategy that hands the run's seed to a generator outside. All others draw from
/// RunContext::random.
class Seeded {
public:
    virtual ~Seeded() = default;

    /// Comes once, before the world is made.
    virtual void setSeed(qint64 seed) = 0;
};

} // namespace simwright
