#include "Route.h"

namespace simwright::cardeck {

void Route::append(Leg leg, const Path& piece)
{
    if (path_.points().empty())
        path_.append(piece.pointAt(leg.entry));
    leg.start = length();
    legs_.push_back(leg);
    for (std::size_t i = 0; i < piece.points().size(); ++i) {
        if (piece.marks()[i] > leg.entry)
            path_.append(piece.points()[i]);
    }
}

void Route::endAt(double along)
{
    path_.endAt(along);
    while (legs_.size() > 1 && legs_.back().start >= along)
        legs_.pop_back();
}

std::span<const Leg> Route::legsFrom(double along) const
{
    std::size_t first = legs_.size() - 1;
    while (first > 0 && legs_[first].start >= along)
        --first;
    return std::span(legs_).subspan(first);
}

bool Route::takes(LaneId lane, double from) const
{
    return std::ranges::any_of(
        legsFrom(from), [&](const Leg& leg) { return leg.kind == Leg::Kind::Lane && leg.lane == lane; });
}

Route::Extent Route::extent(double from, double to) const
{
    const Vec3 first = path_.pointAt(from);
    const Vec3 last = path_.pointAt(to);
    const Footprint chord = Footprint::between(first, last, 0);
    const auto local = [&](const Vec3& point) {
        return Vec3{(point - first).dot(chord.axis), (point - first).dot(chord.left()), point.z};
    };
    Vec3 low = local(first);
    Vec3 high = low;
    const auto include = [&](const Vec3& point) {
        const Vec3 own = local(point);
        low = {std::min(low.x, own.x), std::min(low.y, own.y), std::min(low.z, own.z)};
        high = {std::max(high.x, own.x), std::max(high.y, own.y), std::max(high.z, own.z)};
    };
    include(last);
    const std::vector<double>& marks = path_.marks();
    for (auto mark = std::ranges::upper_bound(marks, from); mark != marks.end() && *mark < to; ++mark)
        include(path_.points()[static_cast<std::size_t>(mark - marks.begin())]);

    const Vec3 middle = (low + high) / 2;
    const Vec3 half = (high - low) / 2;
    return {
        {first + chord.axis * middle.x + chord.left() * middle.y, chord.axis, half.x, half.y}, low.z, high.z};
}

} // namespace simwright::cardeck
