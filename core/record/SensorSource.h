#pragma once

#include "core/record/Snapshot.h"

namespace simwright {

/// One sensor's signals, looked up once, and what was last made of them.
class Composer::SensorSource {
public:
    SensorSource(const SignalStore& store, const SensorTrack& track);

    /// Empty before its first sample.
    const QString& readingAt(Time time);
    void addReadings(Shapes& shapes, const Catalog& catalog, const SensorMark& mark, Time time,
                     const std::vector<RealOverlay>& overlays);

private:
    struct Channel {
        SignalPtr signal;
        double toMetres = 1;
    };

    const Shapes& beamsAt(const SensorTrack& track, Time time);

    std::vector<Channel> channels_;
    /// The true value of its first range. It has no signal if there is none.
    Channel trueRange_;
    std::size_t describedCount_ = 0;
    std::optional<double> describedValue_;
    QString reading_;
    /// Kept while the range stays, since the views cache meshes by address.
    Shapes cutBeams_;
    double cutRange_ = 0;
};

} // namespace simwright
