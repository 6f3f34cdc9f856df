#pragma once

namespace simwright {

/// A World may implement this too, if some of its bodies are only worth building for sensors.
class SensedWorld {
public:
    virtual ~SensedWorld() = default;

    /// Comes once, after the constructor and before any reading, if a sensor sits on one of the first mounts.
    virtual void prepareForSensors() = 0;
};

} // namespace simwright
