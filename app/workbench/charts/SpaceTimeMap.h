#pragma once

#include "app/workbench/charts/Curve.h"

namespace simwright {

/// Sums curves up as the bands of a map. While the view keeps still, it reads only the samples that are new.
class SpaceTimeMap {
public:
    /// `frame` has the bands, one for each curve, and no cells.
    SpaceTimeMap(PlotMap frame, std::vector<Curve> curves);

    std::shared_ptr<const PlotMap> picture(const Extent& view, int columns);

private:
    /// The samples of one column, or else the one in force there.
    struct Slice {
        Envelope envelope;
        /// Its first sample. Those of a band tell what is usual there.
        double first = notSent;
    };

    struct Band {
        /// They end with the last sample, and `firstColumn` is that of the first.
        std::vector<Slice> slices;
        int firstColumn = 0;
        std::size_t samples = 0;
    };

    /// False if there was nothing new.
    bool catchUp(Band& band, const Curve& curve) const;
    void fill(const Band& band, const Extent& values, std::span<MapCell> cells) const;

    PlotMap frame_;
    std::vector<Curve> curves_;
    std::vector<Band> bands_;
    std::shared_ptr<const PlotMap> picture_;
};

} // namespace simwright
