#include "racing/scenery/Roadway.h"

#include "racing/scenery/Facets.h"

#include <map>

namespace simwright::racing {
namespace {

constexpr double bendStep = 3;
constexpr double straightStep = 12;
constexpr double paintLift = 0.02;
constexpr double edgeLineWidth = 0.2;
constexpr double thinnestBarrier = 0.25;
constexpr Color white{238, 238, 234};
constexpr Color kerbRed{205, 50, 45};
constexpr Color black{28, 28, 30};
constexpr Color steel{196, 202, 210};

/// In the order of painting.
enum class Kind { RunOff, Border, Road, Paint, Barrier, Gantry };

bool isNamedLike(const Surface& surface, std::initializer_list<const char*> words)
{
    return std::ranges::any_of(words, [&](const char* word) {
        return surface.name.contains(QLatin1String(word), Qt::CaseInsensitive);
    });
}

/// Tracks name their surfaces freely, so this goes by the usual words.
Color colorOf(const Surface& surface, Kind kind)
{
    const bool isRoad = kind == Kind::Road;
    if (isNamedLike(surface, {"asphalt", "tarmac", "road"}))
        return isRoad ? Color{84, 87, 94} : Color{122, 125, 131};
    if (isNamedLike(surface, {"snow", "ice"}))
        return {226, 233, 240};
    if (isNamedLike(surface, {"grass"}))
        return {124, 172, 92};
    if (isNamedLike(surface, {"sand", "gravel"}))
        return isRoad ? Color{190, 160, 112} : Color{216, 196, 146};
    if (isNamedLike(surface, {"dirt", "mud"}))
        return isRoad ? Color{150, 110, 74} : Color{176, 146, 104};
    return isRoad ? Color{84, 87, 94} : Color{160, 161, 160};
}

double turnWithin(const Track& track, double station, double reach)
{
    return wrapAngle(track.section(station + reach).heading - track.section(station - reach).heading);
}

bool isInBend(const Track& track, double station)
{
    constexpr double widestBend = 280;
    const auto turns = [&](double at) {
        return std::abs(turnWithin(track, at, straightStep / 2)) > straightStep / widestBend;
    };
    return turns(station - straightStep) || turns(station) || turns(station + straightStep);
}

const Verge& vergeOf(const TrackPiece& piece, int side)
{
    return side > 0 ? piece.left : piece.right;
}

/// One side of the road at one station, from the middle outwards.
struct Cut {
    Vec3 lineStart;
    Vec3 edge;
    Vec3 borderEnd;
    Vec3 barrierFace;
    Vec3 barrierBack;
};

Cut cutAt(const Track& track, double station, int side)
{
    const TrackPlace place = track.placeAt(station);
    const TrackPiece& piece = track.pieces[place.piece];
    const Verge& verge = vergeOf(piece, side);
    const double edge = (side > 0 ? piece.leftWidth : piece.rightWidth).at(place.share);
    // Beyond the centre of a bend, the verge would fold over itself.
    const double inward = side * turnWithin(track, station, bendStep) / (2 * bendStep);
    const double farthest = inward > 0 ? std::max(edge, 0.97 / inward) : HUGE_VAL;
    const auto at = [&](double distance) {
        return track.point({place.piece, place.share, place.station, side * std::min(distance, farthest)});
    };
    const double face = edge + verge.borderWidth + verge.runOffWidth.at(place.share);
    return {at(edge - edgeLineWidth), at(edge), at(edge + verge.borderWidth), at(face),
            at(face + std::max(verge.barrierThickness, thinnestBarrier))};
}

class Builder {
public:
    explicit Builder(const Track& track) : track_(track)
    {
        const auto cutsAt = [&](double station) {
            return std::array{cutAt(track, station, 1), cutAt(track, station, -1)};
        };
        std::array from = cutsAt(0);
        bool isRed = false;
        for (double station = 0; station < track.length(); isRed = !isRed) {
            const bool isBend = isInBend(track, station);
            const double next = std::min(station + (isBend ? bendStep : straightStep), track.length());
            const std::array to = cutsAt(next);
            const TrackPiece& piece = track.pieces[track.placeAt((station + next) / 2).piece];
            surface(Kind::Road, piece.surface).addQuad(from[0].edge, from[1].edge, to[1].edge, to[0].edge);
            const Color* stripe = isBend ? (isRed ? &kerbRed : &white) : nullptr;
            addSide(piece, piece.left, from[0], to[0], stripe);
            addSide(piece, piece.right, from[1], to[1], stripe);
            from = to;
            station = next;
        }
        addStartLine();
        addGantry();
    }

    std::vector<Body> bodies(const QString& item)
    {
        const std::array<QString, 6> categories{"ground", "kerb", "road", "road", "barrier", "gantry"};
        std::vector<Body> all;
        for (auto& [key, facets] : parts_) {
            const auto [kind, red, green, blue] = key;
            Body& body = all.emplace_back(fixture(categories[static_cast<std::size_t>(kind)], facets.take(),
                                                  {red, green, blue},
                                                  kind >= Kind::Barrier ? "barriers" : terrainLayer));
            if (kind >= Kind::Border && kind <= Kind::Paint)
                body.item = item;
        }
        return all;
    }

private:
    Facets& part(Kind kind, Color color) { return parts_[{kind, color.red, color.green, color.blue}]; }

    Facets& surface(Kind kind, int index)
    {
        Facets*& known = bySurface_[{kind, index}];
        if (!known)
            known = &part(kind, colorOf(track_.surfaces[index], kind));
        return *known;
    }

    void addWall(const Vec3& faceFrom, const Vec3& backFrom, const Vec3& faceTo, const Vec3& backTo,
                 double height)
    {
        const Vec3 up{0, 0, height};
        Facets& facets = part(Kind::Barrier, steel);
        facets.addQuad(faceFrom, faceTo, faceTo + up, faceFrom + up);
        facets.addQuad(faceFrom + up, faceTo + up, backTo + up, backFrom + up);
        facets.addQuad(backFrom + up, backTo + up, backTo, backFrom);
    }

    void addSide(const TrackPiece& piece, const Verge& verge, const Cut& from, const Cut& to,
                 const Color* stripe)
    {
        const Vec3 lift{0, 0, paintLift};
        if (constexpr double leastPaved = 1; track_.surfaces[piece.surface].friction >= leastPaved)
            part(Kind::Paint, white)
                .addQuad(from.lineStart + lift, from.edge + lift, to.edge + lift, to.lineStart + lift);
        if (verge.borderStyle == BorderStyle::Wall && verge.borderWidth > 0) {
            addWall(from.edge, from.borderEnd, to.edge, to.borderEnd, std::max(verge.borderHeight, 0.3));
        } else if (from.edge != from.borderEnd || to.edge != to.borderEnd) {
            const bool isKerb = verge.borderStyle == BorderStyle::Kerb ||
                                isNamedLike(track_.surfaces[verge.borderSurface], {"kerb", "curb"});
            (isKerb && stripe ? part(Kind::Border, *stripe) : surface(Kind::Border, verge.borderSurface))
                .addQuad(from.edge, from.borderEnd, to.borderEnd, to.edge);
        }
        if (from.borderEnd != from.barrierFace || to.borderEnd != to.barrierFace)
            surface(Kind::RunOff, verge.runOffSurface)
                .addQuad(from.borderEnd, from.barrierFace, to.barrierFace, to.borderEnd);
        addWall(from.barrierFace, from.barrierBack, to.barrierFace, to.barrierBack, verge.barrierHeight);
    }

    void addStartLine()
    {
        const TrackSection road = track_.section(0.0);
        const double width = road.leftWidth + road.rightWidth - 2 * edgeLineWidth;
        const int columns = static_cast<int>(std::clamp(width / 0.8, 2.0, 100.0));
        const auto corner = [&](int row, int column) {
            const double side = width / columns;
            return track_.point(row * side, column * side - road.rightWidth + edgeLineWidth) +
                   Vec3{0, 0, 2 * paintLift};
        };
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < columns; ++column)
                part(Kind::Paint, (row + column) % 2 == 0 ? white : black)
                    .addQuad(corner(row, column), corner(row + 1, column), corner(row + 1, column + 1),
                             corner(row, column + 1));
        }
    }

    void addGantry()
    {
        constexpr double station = 5;
        constexpr double clearance = 7;
        const Vec3 left = outerEdge(track_, station, 1);
        const Vec3 right = outerEdge(track_, station, -1);
        const double top = std::max(left.z, right.z) + clearance;
        const Quat along = Quat::fromYaw(track_.section(station).heading);
        Facets& facets = part(Kind::Gantry, {60, 96, 160});
        for (const Vec3& foot : {left, right})
            facets.addSolid(Box{{0.5, 0.5, top - foot.z}}, {{foot.x, foot.y, (top + foot.z) / 2}, along});
        facets.addSolid(Box{{0.5, std::hypot(left.x - right.x, left.y - right.y) + 0.5, 1}},
                        {{(left.x + right.x) / 2, (left.y + right.y) / 2, top + 0.5}, along});
    }

    const Track& track_;
    std::map<std::tuple<Kind, std::uint8_t, std::uint8_t, std::uint8_t>, Facets> parts_;
    std::map<std::pair<Kind, int>, Facets*> bySurface_;
};

} // namespace

std::vector<Body> roadwayOf(const Track& track, const QString& item)
{
    return Builder(track).bodies(item);
}

Vec3 outerEdge(const Track& track, double station, int side)
{
    return cutAt(track, station, side).barrierBack;
}

} // namespace simwright::racing
