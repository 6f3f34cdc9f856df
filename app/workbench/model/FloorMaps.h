#pragma once

#include "app/workbench/model/FloorTint.h"
#include "core/signals/SignalStore.h"

namespace simwright {

class RunRecord;
class Stage;

/// One sample of a channel that means Meaning::FloorMap, as colours.
class FloorMap {
public:
    explicit FloorMap(SignalPtr signal) : signal_(std::move(signal)) {}

    /// From clear to deep red, for a share of the scale from 0 to 1.
    static QColor colorAt(double share);

    const ChannelInfo& info() const { return signal_->info(); }
    /// Takes the latest sample at an instant. False if it is the same as before.
    bool moveTo(Time time);
    /// Empty before the first sample.
    std::span<const double> values() const;
    /// The ends of the colour scale. A few cells may lie above it, so that they do not wash out the rest.
    double low() const { return low_; }
    double high() const { return high_; }
    bool isClipped() const { return isClipped_; }
    /// Empty off the map, and for a cell that is not sent.
    std::optional<double> valueAt(const Vec3& point) const;

    void paint(QPainter& painter, const QTransform& toScreen) const;
    const Shapes& shapes() const;

private:
    int columns() const { return std::max(1, info().columns); }
    int rows() const { return info().width / columns(); }
    /// Of a cell, from 0 for clear.
    int shadeOf(int row, int column, int shades) const;

    SignalPtr signal_;
    std::size_t count_ = 0;
    double low_ = 0;
    double high_ = 0;
    bool isClipped_ = false;
    // Made when a view first asks.
    mutable QImage image_;
    mutable std::optional<Shapes> shapes_;
};

/// The floor maps of what the stage shows. Each is on a layer with its channel's name.
class FloorMaps : public QObject {
    Q_OBJECT

public:
    explicit FloorMaps(const Stage& stage);

    /// Hidden ones included.
    const std::vector<FloorMap>& all() const { return maps_; }
    /// Not those on hidden layers or other levels.
    std::vector<const FloorMap*> shown() const;

signals:
    /// There are other maps or samples.
    void changed();

private:
    void follow();

    const Stage& stage_;
    std::weak_ptr<const RunRecord> record_;
    std::size_t channelsSeen_ = 0;
    std::vector<FloorMap> maps_;
};

} // namespace simwright
