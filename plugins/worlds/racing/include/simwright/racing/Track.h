#pragma once

#include <simwright/Math.h>
#include <simwright/Problem.h>

#include <QString>

#include <algorithm>
#include <vector>

// A station is a distance along the centre line from the start line, an offset a distance to the left of it.
// Both are measured in plan view.
namespace simwright::racing {

struct Surface {
    QString name;
    double friction = 0.8;
    double rollingResistance = 0.001;
    /// The height of its bumps, and their spacing.
    double roughness = 0;
    double roughnessWavelength = 1;
    /// As a barrier: how much it harms a car, and what share of the closing speed it gives back.
    double damage = 10;
    double rebound = 0.5;
};

/// A value that changes linearly from the start of a piece to its end.
struct Taper {
    double start = 0;
    double end = 0;

    constexpr double at(double share) const { return start + (end - start) * share; }
};

enum class BorderStyle { Flat, Kerb, Wall };

/// What lies beyond one edge of the road, outwards: border, run-off, barrier. Surfaces index Track::surfaces.
struct Verge {
    BorderStyle borderStyle = BorderStyle::Flat;
    double borderWidth = 0;
    double borderHeight = 0;
    int borderSurface = 0;
    Taper runOffWidth;
    int runOffSurface = 0;
    /// Whether border and run-off go on at the road's banking, or are level.
    bool runOffBanked = false;
    double barrierHeight = 1;
    /// 0 for a fence.
    double barrierThickness = 0;
    int barrierSurface = 0;

    /// From the road's edge to what stops a car.
    constexpr double room(double share) const
    {
        return borderStyle == BorderStyle::Wall && borderWidth > 0 ? 0 : borderWidth + runOffWidth.at(share);
    }
};

/// A short straight or circular stretch of road.
struct TrackPiece {
    double station = 0;
    double length = 0;
    double x = 0;
    double y = 0;
    double heading = 0;
    /// 1 / radius, positive in a left turn.
    double curvature = 0;
    /// From the centre line to each edge.
    Taper leftWidth;
    Taper rightWidth;
    /// Of the centre line.
    Taper height;
    /// The tangent of the banking, positive where the left edge is the higher.
    Taper crossSlope;
    int surface = 0;
    Verge left;
    Verge right;
};

/// A place on or beside the road.
struct TrackPlace {
    int piece = 0;
    /// How far through the piece, from 0 to 1.
    double share = 0;
    double station = 0;
    double offset = 0;
};

/// The road at one station.
struct TrackSection {
    Vec3 centre;
    double heading = 0;
    double curvature = 0;
    double leftWidth = 0;
    double rightWidth = 0;
    double crossSlope = 0;
    /// Rise per metre along the centre line.
    double grade = 0;
};

/// Where cars start. Rows count back from the start line.
struct StartingGrid {
    /// Each is 0 where the track leaves the choice to the race.
    int abreast = 0;
    double toStartLine = 0;
    double rowSpacing = 0;
    double stagger = 0;
    /// +1 if pole position is on the left, -1 if on the right.
    int poleSide = 0;
};

/// A closed circuit. It may cross itself, so a place is always looked up from one near it.
struct Track {
    QString name;
    /// "road", "oval", "dirt", or empty.
    QString category;
    /// The file that it came from, or empty.
    QString file;
    std::vector<Surface> surfaces;
    /// Never empty. None turns by more than a few degrees.
    std::vector<TrackPiece> pieces;
    StartingGrid grid;
    /// What its reader had to assume, for Services::warn.
    std::vector<Problem> warnings;

    double length() const { return pieces.back().station + pieces.back().length; }
    int next(int piece) const { return piece + 1 == int(pieces.size()) ? 0 : piece + 1; }
    int previous(int piece) const { return (piece == 0 ? int(pieces.size()) : piece) - 1; }

    /// Any station, in any lap.
    TrackPlace placeAt(double station, double offset = 0) const
    {
        station -= std::floor(station / length()) * length();
        const auto after = std::upper_bound(pieces.begin() + 1, pieces.end(), station,
                                            [](double s, const TrackPiece& p) { return s < p.station; });
        const TrackPiece& piece = *(after - 1);
        return {int(after - 1 - pieces.begin()), (station - piece.station) / piece.length, station, offset};
    }

    /// The place of a point, found by walking along the road from the piece `hint`.
    TrackPlace locate(double x, double y, int hint) const
    {
        int direction = 0;
        for (size_t walked = 0;; ++walked) {
            const TrackPiece& piece = pieces[hint];
            const double cosine = std::cos(piece.heading);
            const double sine = std::sin(piece.heading);
            double along = (x - piece.x) * cosine + (y - piece.y) * sine;
            double offset = (y - piece.y) * cosine - (x - piece.x) * sine;
            if (const double k = piece.curvature; k != 0) {
                const double ahead = along * k;
                const double inward = 1 - offset * k;
                offset = (offset * (1 + inward) - along * ahead) / (1 + std::hypot(ahead, inward));
                along = std::atan2(ahead, inward) / k;
            }
            const int wanted = along < 0 ? -1 : (along > piece.length ? 1 : 0);
            if (wanted == 0 || wanted == -direction || walked == pieces.size()) {
                along = std::clamp(along, 0.0, piece.length);
                return {hint, along / piece.length, piece.station + along, offset};
            }
            direction = wanted;
            hint = wanted > 0 ? next(hint) : previous(hint);
        }
    }

    /// As `locate`, for when nothing is known: it looks at every piece.
    TrackPlace nearest(double x, double y) const
    {
        const auto closest = std::ranges::min_element(pieces, {}, [&](const TrackPiece& piece) {
            return (piece.x - x) * (piece.x - x) + (piece.y - y) * (piece.y - y);
        });
        return locate(x, y, int(closest - pieces.begin()));
    }

    TrackSection section(const TrackPlace& place) const
    {
        const TrackPiece& piece = pieces[place.piece];
        const double along = place.share * piece.length;
        const double halfTurn = along * piece.curvature / 2;
        const double chord = halfTurn == 0 ? along : along * std::sin(halfTurn) / halfTurn;
        return {{piece.x + chord * std::cos(piece.heading + halfTurn),
                 piece.y + chord * std::sin(piece.heading + halfTurn), piece.height.at(place.share)},
                piece.heading + 2 * halfTurn,
                piece.curvature,
                piece.leftWidth.at(place.share),
                piece.rightWidth.at(place.share),
                piece.crossSlope.at(place.share),
                (piece.height.end - piece.height.start) / piece.length};
    }
    TrackSection section(double station) const { return section(placeAt(station)); }

    /// The height of the ground, without kerbs and bumps.
    double groundHeight(const TrackPlace& place) const
    {
        const TrackPiece& piece = pieces[place.piece];
        const bool onLeft = place.offset > 0;
        const Verge& verge = onLeft ? piece.left : piece.right;
        const double banked = (onLeft ? piece.leftWidth : piece.rightWidth).at(place.share);
        const double offset = verge.runOffBanked ? place.offset : std::clamp(place.offset, -banked, banked);
        return piece.height.at(place.share) + offset * piece.crossSlope.at(place.share);
    }

    /// The point on the ground.
    Vec3 point(const TrackPlace& place) const
    {
        const TrackSection road = section(place);
        return {road.centre.x - place.offset * std::sin(road.heading),
                road.centre.y + place.offset * std::cos(road.heading), groundHeight(place)};
    }
    Vec3 point(double station, double offset) const { return point(placeAt(station, offset)); }

    /// 0 in the middle of the road, +1 at its left edge and -1 at its right.
    double trackPosition(const TrackPlace& place) const
    {
        const double left = pieces[place.piece].leftWidth.at(place.share);
        const double right = pieces[place.piece].rightWidth.at(place.share);
        return (2 * place.offset - left + right) / (left + right);
    }

    const Surface& surfaceAt(const TrackPlace& place) const
    {
        const TrackPiece& piece = pieces[place.piece];
        const bool onLeft = place.offset > 0;
        const double beyond =
            std::abs(place.offset) - (onLeft ? piece.leftWidth : piece.rightWidth).at(place.share);
        if (beyond <= 0)
            return surfaces[piece.surface];
        const Verge& verge = onLeft ? piece.left : piece.right;
        return surfaces[beyond <= verge.borderWidth ? verge.borderSurface : verge.runOffSurface];
    }
};

} // namespace simwright::racing
