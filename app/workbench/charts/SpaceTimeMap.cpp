#include "app/workbench/charts/SpaceTimeMap.h"

namespace simwright {
namespace {

/// A lost reading hides a value that is off the usual by less than this share of the colour scale.
constexpr double unusualnessOfLoss = 0.1;

} // namespace

SpaceTimeMap::SpaceTimeMap(PlotMap frame, std::vector<Curve> curves)
    : frame_(std::move(frame)), curves_(std::move(curves))
{
}

bool SpaceTimeMap::catchUp(Band& band, const Curve& curve) const
{
    const PlacedSignal& source = curve.source;
    const std::size_t size = source.signal->size();
    if (std::exchange(band.samples, size) == size)
        return false;
    const double step = lengthOf(frame_.time) / frame_.columns;
    // The last slice may have been incomplete.
    if (band.slices.empty())
        band.firstColumn = 0;
    else
        band.slices.pop_back();
    int column = band.firstColumn + static_cast<int>(band.slices.size());
    std::size_t first = source.countUpTo(frame_.time.low + column * step);
    band.slices.reserve(static_cast<std::size_t>(frame_.columns));
    for (; column < frame_.columns && first < size; ++column) {
        const std::size_t end =
            std::min(size, source.countUpTo(frame_.time.low + (column + 1) * step, first));
        if (end == 0) {
            band.firstColumn = column + 1;
            continue;
        }
        const std::size_t start = std::min(first, end - 1);
        Slice slice{curve.pyramid->over(start, end), source.valueAt(start, curve.element)};
        if (slice.envelope.hasValue()) {
            slice.envelope.minimum = source.conversion(slice.envelope.minimum);
            slice.envelope.maximum = source.conversion(slice.envelope.maximum);
        }
        band.slices.push_back(slice);
        first = end;
    }
    return true;
}

void SpaceTimeMap::fill(const Band& band, const Extent& values, std::span<MapCell> cells) const
{
    std::vector<double> firsts;
    for (const Slice& slice : band.slices) {
        if (isValue(slice.first))
            firsts.push_back(slice.first);
    }
    const bool usuallyHasValue = 2 * firsts.size() > band.slices.size();
    const auto middle = firsts.begin() + std::ssize(firsts) / 2;
    std::ranges::nth_element(firsts, middle);
    const double usual = firsts.empty() ? 0 : *middle;

    auto cell = cells.begin() + band.firstColumn;
    for (const auto& [envelope, first] : band.slices) {
        MapCell shown;
        if (envelope.hasValue()) {
            const bool takesLeast = frame_.lowIsBright || usual - envelope.minimum > envelope.maximum - usual;
            shown.reading = takesLeast ? envelope.minimum : envelope.maximum;
            shown.unusualness = usuallyHasValue ? std::abs(shown.reading - usual) / lengthOf(values) : 1;
        }
        if (envelope.hasNotSent && shown.unusualness < unusualnessOfLoss)
            shown = {notSent, unusualnessOfLoss};
        else if (envelope.hasNoReturn && shown.unusualness < unusualnessOfLoss)
            shown = {noReturn, usuallyHasValue ? unusualnessOfLoss : 0};
        *cell++ = shown;
    }
}

std::shared_ptr<const PlotMap> SpaceTimeMap::picture(const Extent& view, int columns)
{
    // As a curve's slices, the columns lie on a grid of their own, so that noise does not shimmer in a pan.
    const double step = lengthOf(view) / std::max(1, columns);
    const double start = (std::floor(view.low / step) - 1) * step;
    const int count = std::max(1, columns) + 3;
    const Extent time{start, start + count * step};
    bool hasChanged = time.low != frame_.time.low || time.high != frame_.time.high || count != frame_.columns;
    if (hasChanged) {
        frame_.time = time;
        frame_.columns = count;
        bands_.assign(curves_.size(), {});
    }
    for (std::size_t i = 0; i < curves_.size(); ++i)
        hasChanged |= catchUp(bands_[i], curves_[i]);
    if (!hasChanged)
        return picture_;

    PlotMap map = frame_;
    for (const Band& band : bands_) {
        for (const Slice& slice : band.slices) {
            map.values.include(slice.envelope.minimum);
            if (!map.lowIsBright)
                map.values.include(slice.envelope.maximum);
        }
    }
    if (!(lengthOf(map.values) > 0)) {
        // A lone value gets the dark end, which it is likely to keep once something happens.
        const double lone = map.values.low <= map.values.high ? map.values.low : 0;
        const double length = std::max(1.0, std::abs(lone) / 10);
        map.values = map.lowIsBright && lone > 0 ? Extent{0, lone} : Extent{lone, lone + length};
    }
    map.cells.resize(bands_.size() * count);
    for (std::size_t i = 0; i < bands_.size(); ++i)
        fill(bands_[i], map.values, std::span(map.cells).subspan(i * count, count));
    return picture_ = std::make_shared<const PlotMap>(std::move(map));
}

} // namespace simwright
