#include "racing/torcs/TrackExport.h"

#include "racing/torcs/ParamsWriter.h"

#include <array>
#include <numbers>

namespace simwright::racing {
namespace {

/// TORCS works in single precision, which a wider bend would overtax.
constexpr double largestRadius = 5000;

QString surfaceName(int index)
{
    return QStringLiteral("surface %1").arg(index);
}

/// Follows the centre line with straights and with bends that TORCS can hold. What a straight leaves out of a
/// faint bend, the next ones make up, so that the lap still closes.
class Pen {
public:
    explicit Pen(const TrackPiece& first) : x_(first.x), y_(first.y), heading_(first.heading) {}

    /// Returns the curvature that it drew with.
    double draw(const TrackPiece& piece, const TrackPiece& next)
    {
        constexpr double catchUpLength = 20;
        const double drift =
            (y_ - piece.y) * std::cos(piece.heading) - (x_ - piece.x) * std::sin(piece.heading);
        const double wanted = next.heading - drift / std::max(catchUpLength, 4 * piece.length);
        double turn = std::remainder(wanted - heading_, 2 * std::numbers::pi);
        if (std::abs(turn) * largestRadius < piece.length)
            turn = 0;
        const double chord = turn == 0 ? piece.length : piece.length * std::sin(turn / 2) / (turn / 2);
        x_ += chord * std::cos(heading_ + turn / 2);
        y_ += chord * std::sin(heading_ + turn / 2);
        heading_ += turn;
        return turn / piece.length;
    }

private:
    double x_;
    double y_;
    double heading_;
};

void writeSurfaces(ParamsWriter& file, const Track& track)
{
    for (int index = 0; index < std::ssize(track.surfaces); ++index) {
        const Surface& surface = track.surfaces[index];
        file.section({"Surfaces", surfaceName(index)})
            .number("friction", surface.friction)
            .number("rolling resistance", surface.rollingResistance)
            .number("roughness", surface.roughness)
            .number("roughness wavelength", surface.roughnessWavelength)
            .number("dammage", surface.damage)
            .number("rebound", surface.rebound);
    }
}

void writeVerge(ParamsWriter& file, const QString& side, const Verge& verge)
{
    constexpr std::array borderStyles{"plan", "curb", "wall"};
    file.section({"Main Track", side + " Border"})
        .text("style", borderStyles.at(std::size_t(verge.borderStyle)))
        .text("surface", surfaceName(verge.borderSurface))
        .number("width", verge.borderWidth)
        .number("height", verge.borderHeight);
    file.section({"Main Track", side + " Side"})
        .text("banking type", verge.runOffBanked ? "tangent" : "level")
        .text("surface", surfaceName(verge.runOffSurface))
        .number("width", verge.runOffWidth.start);
    file.section({"Main Track", side + " Barrier"})
        .text("style", verge.barrierThickness > 0 ? "wall" : "fence")
        .text("surface", surfaceName(verge.barrierSurface))
        .number("height", verge.barrierHeight);
}

} // namespace

void exportTrack(const Track& track, const QString& file)
{
    const TrackPiece& first = track.pieces.front();
    ParamsWriter xml;
    xml.section({"Header"}).text("name", "Exported").number("version", 4);
    writeSurfaces(xml, track);
    xml.section({"Main Track"}).number("width", 2 * first.leftWidth.start);
    writeVerge(xml, "Left", first.left);
    writeVerge(xml, "Right", first.right);

    Pen pen(first);
    for (int index = 0; index < std::ssize(track.pieces); ++index) {
        const TrackPiece& piece = track.pieces[index];
        const double curvature = pen.draw(piece, track.pieces[track.next(index)]);
        xml.section({"Main Track", "Track Segments", QStringLiteral("piece %1").arg(index)});
        if (curvature == 0)
            xml.text("type", "str").number("lg", piece.length);
        else
            xml.text("type", curvature > 0 ? "lft" : "rgt")
                .number("radius", 1 / std::abs(curvature))
                .number("arc", piece.length * std::abs(curvature));
        xml.text("surface", surfaceName(piece.surface))
            .text("profil", "linear")
            .number("z start", piece.height.start)
            .number("z end", piece.height.end)
            .number("banking start", std::atan(piece.crossSlope.start))
            .number("banking end", std::atan(piece.crossSlope.end));
    }
    xml.save(file);
}

} // namespace simwright::racing
