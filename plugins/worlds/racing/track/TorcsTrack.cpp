#include "racing/track/ParamsFile.h"
#include "racing/track/TrackFiles.h"

#include <simwright/Text.h>

#include <QFileInfo>

#include <array>
#include <numeric>

namespace simwright::racing {
namespace {

constexpr double largestPieceTurn = radians(6);
constexpr size_t mostPieces = 200'000;
constexpr double longestMeasure = 100'000;

/// The height of one edge along a segment: a cubic with the given slopes at its ends.
struct EdgeProfile {
    Taper height;
    Taper slope;

    double at(double t, double length) const
    {
        const double blend = t * t * (3 - 2 * t);
        return height.at(blend) + length * t * (1 - t) * (slope.start * (1 - t) - slope.end * t);
    }
};

/// One side of the road. Whatever a segment does not set carries on from the one before.
struct Side {
    /// "Left" or "Right".
    QString name;
    Verge verge;
    EdgeProfile edge;
};

struct Step {
    double length = 0;
    double curvature = 0;
};

const ParamsSection& orEmpty(const ParamsSection* section)
{
    static const ParamsSection empty;
    return section ? *section : empty;
}

double measure(const ParamsSection& section, const QString& key, double otherwise)
{
    const double value = section.number(key).value_or(otherwise);
    if (value < 0 || value > longestMeasure)
        section.fail("'" + key + "' must be from 0 to 100000", key);
    return value;
}

double requiredMeasure(const ParamsSection& section, const QString& key)
{
    if (!section.attribute(key))
        section.fail("the segment '" + section.name + "' has no '" + key + "'");
    return measure(section, key, 0);
}

class TorcsTrackReader {
public:
    explicit TorcsTrackReader(const QString& file) : root_(readParamsFile(file, &track_.warnings))
    {
        track_.file = file;
    }

    Track read()
    {
        const ParamsSection& header = orEmpty(root_.find("Header"));
        track_.name = header.text("name").value_or(QFileInfo(track_.file).completeBaseName());
        track_.category = header.text("category").value_or(QString());
        nested_ = header.number("version").value_or(0) >= 4;

        const QString path = nested_ ? "Main Track/Track Segments" : "Main Track/segments";
        const ParamsSection* segments = root_.find(path);
        if (!segments)
            root_.fail("has no section '" + path + "', which a track of version " +
                       (nested_ ? "4" : "3 or lower") + " needs");
        readDefaults(*root_.find("Main Track"));
        for (const ParamsSection& segment : segments->sections)
            addSegment(segment);
        if (track_.pieces.empty())
            segments->fail("the track has no segments");
        requireClosed(*segments);
        moveToOrigin();
        readGrid();
        return std::move(track_);
    }

private:
    int surface(const QString& name)
    {
        const auto known = std::ranges::find(track_.surfaces, name, &Surface::name);
        if (known != track_.surfaces.end())
            return int(known - track_.surfaces.begin());
        const ParamsSection& values =
            orEmpty(orEmpty(root_.find(nested_ ? "Surfaces" : "Surfaces/List")).find(name));
        const Surface usual;
        track_.surfaces.push_back({name, measure(values, "friction", usual.friction),
                                   measure(values, "rolling resistance", usual.rollingResistance),
                                   measure(values, "roughness", usual.roughness),
                                   measure(values, "roughness wavelength", usual.roughnessWavelength),
                                   measure(values, "dammage", usual.damage),
                                   measure(values, "rebound", nested_ ? 0.5 : 1)});
        return int(track_.surfaces.size()) - 1;
    }

    void readSurface(const ParamsSection& section, const QString& key, int& index)
    {
        if (const std::optional<QString> name = section.text(key))
            index = surface(*name);
    }

    void readDefaults(const ParamsSection& main)
    {
        width_ = measure(main, "width", 15);
        if (width_ < 1)
            main.fail("the track must be at least 1 m wide", "width");
        stepLength_ = measure(main, "profil steps length", 0);
        road_ = surface(main.text("surface").value_or("asphalt"));
        for (Side& side : sides_) {
            side.verge.borderSurface = side.verge.runOffSurface = surface("grass");
            side.verge.barrierSurface = surface("barrier");
            side.verge.barrierHeight = nested_ ? 0.6 : 1;
            readVerge(main, side, true);
        }
    }

    /// Version 4 keeps each strip's keys in a section ("Left Side"), version 3 behind a prefix ("lside ").
    void readVerge(const ParamsSection& from, Side& side, bool isDefault)
    {
        const auto strip = [&](const QString& kind) {
            using Keys = std::pair<const ParamsSection&, QString>;
            return nested_ ? Keys(orEmpty(from.find(side.name + ' ' + kind)), QString())
                           : Keys(from, (side.name.left(1) + kind).toLower() + ' ');
        };
        Verge& verge = side.verge;
        {
            const auto [keys, prefix] = strip("Side");
            Taper& width = verge.runOffWidth;
            if (!isDefault)
                width.start = measure(keys, prefix + "start width", width.end);
            const double plain =
                nested_ || isDefault ? measure(keys, prefix + "width", width.start) : width.start;
            width.end = isDefault ? plain : measure(keys, prefix + "end width", plain);
            readSurface(keys, prefix + "surface", verge.runOffSurface);
            if (const auto banking = keys.text(nested_ ? "banking type" : prefix + "type");
                banking && isDefault)
                verge.runOffBanked = banking == "tangent";
        }
        {
            const auto [keys, prefix] = strip("Border");
            verge.borderWidth = measure(keys, prefix + "width", verge.borderWidth);
            verge.borderHeight = keys.number(prefix + "height").value_or(verge.borderHeight);
            readSurface(keys, prefix + "surface", verge.borderSurface);
            if (const auto style = keys.text(prefix + "style"))
                verge.borderStyle = style == "plan"
                                        ? BorderStyle::Flat
                                        : (style == "curb" ? BorderStyle::Kerb : BorderStyle::Wall);
        }
        if (nested_ || isDefault) {
            const auto [keys, prefix] = strip("Barrier");
            verge.barrierHeight = measure(keys, prefix + "height", verge.barrierHeight);
            readSurface(keys, prefix + "surface", verge.barrierSurface);
            if (const auto style = keys.text(prefix + "style"))
                verge.barrierThickness = style == "fence" ? 0 : 0.5;
            if (verge.barrierThickness > 0)
                verge.barrierThickness = measure(keys, prefix + "width", verge.barrierThickness);
        }
    }

    void readElevation(const ParamsSection& segment, double length, bool smooth)
    {
        for (Side& side : sides_) {
            const QString which = ' ' + side.name.toLower();
            const auto either = [&](const QString& key, double otherwise) {
                return segment.number(key).value_or(segment.number(key + which).value_or(otherwise));
            };
            EdgeProfile& edge = side.edge;
            edge.height = {either("z start", edge.height.end), either("z end", edge.height.end)};
            edge.slope = {either("profil start tangent", edge.slope.end),
                          either("profil end tangent", edge.slope.end)};
        }
        Taper& left = sides_[0].edge.height;
        Taper& right = sides_[1].edge.height;
        Taper centre{(left.start + right.start) / 2, (left.end + right.end) / 2};
        if (const std::optional<double> grade = segment.number("grade"))
            grade_ = grade;
        if (grade_ && !segment.attribute("z end"))
            centre.end = centre.start + length * *grade_;

        const auto rise = [&](const QString& key, double otherwise) {
            const std::optional<double> banking = segment.number(key);
            if (banking && std::abs(*banking) > radians(80))
                segment.fail("'" + key + "' is steeper than 80 degrees; is its unit missing?", key);
            return banking ? std::tan(*banking) * width_ / 2 : otherwise;
        };
        const Taper tilt{rise("banking start", (left.start - right.start) / 2),
                         rise("banking end", (left.end - right.end) / 2)};
        left = {centre.start + tilt.start, centre.end + tilt.end};
        right = {centre.start - tilt.start, centre.end - tilt.end};
        for (Side& side : sides_) {
            EdgeProfile& edge = side.edge;
            if (!smooth && length > 0)
                edge.slope.start = edge.slope.end = (edge.height.end - edge.height.start) / length;
            if (!(std::abs(edge.at(0.5, length)) + std::abs(edge.height.end) < longestMeasure))
                segment.fail("the segment '" + segment.name + "' climbs or falls more than 100 km");
        }
    }

    int stepCount(const ParamsSection& segment, double length) const
    {
        double count = std::floor(measure(segment, "profil steps", 1));
        if (const double step = measure(segment, "profil steps length", stepLength_); count == 1 && step > 0)
            // The format divides in single precision, which decides a length that is a whole number of steps.
            count = std::floor(float(length) / float(step)) + 1;
        return int(std::clamp(count, 1.0, double(mostPieces)));
    }

    void addSegment(const ParamsSection& segment)
    {
        const std::optional<QString> type = segment.text("type");
        if (type != "str" && type != "lft" && type != "rgt")
            segment.fail("the segment '" + segment.name + "' needs the type str, lft or rgt", "type");
        const bool straight = type == "str";
        const double arc = straight ? 0 : requiredMeasure(segment, "arc");
        Taper radius;
        if (!straight) {
            radius.start = requiredMeasure(segment, "radius");
            radius.end = measure(segment, "end radius", radius.start);
            if (std::min(radius.start, radius.end) < 0.1)
                segment.fail("the radius must be at least 0.1 m",
                             radius.start < 0.1 ? "radius" : "end radius");
        }
        const double nominal = straight ? requiredMeasure(segment, "lg") : arc * radius.at(0.5);
        const bool smooth = segment.text("profil").value_or("spline") == "spline";

        readSurface(segment, "surface", road_);
        for (Side& side : sides_)
            readVerge(segment, side, false);
        readElevation(segment, nominal, smooth);
        if (nominal < 1e-6)
            return;

        // A spiral is arcs of equal length whose radii change evenly.
        const int count = smooth ? stepCount(segment, nominal) : 1;
        std::vector<double> curvatures(count, 0.0);
        for (int i = 0; i < count && !straight; ++i)
            curvatures[i] = 1 / (count == 1 ? radius.start : radius.at(double(i) / (count - 1)));
        const double length =
            straight ? nominal / count : arc / std::accumulate(curvatures.begin(), curvatures.end(), 0.0);
        for (int i = 0; i < count; ++i) {
            addStep({length, type == "rgt" ? -curvatures[i] : curvatures[i]},
                    {double(i) / count, double(i + 1) / count}, nominal);
            if (track_.pieces.size() > mostPieces)
                segment.fail("the track has too many steps; is a unit missing?");
        }
    }

    /// `span` is the step's share of its segment. Heights change linearly within a step.
    void addStep(const Step& step, const Taper& span, double segmentLength)
    {
        const auto edge = [&](const Side& side) {
            return Taper{side.edge.at(span.start, segmentLength), side.edge.at(span.end, segmentLength)};
        };
        const Taper left = edge(sides_[0]);
        const Taper right = edge(sides_[1]);
        const Taper height{(left.start + right.start) / 2, (left.end + right.end) / 2};
        const Taper slope{(left.start - right.start) / width_, (left.end - right.end) / width_};
        const int parts = int(std::abs(step.length * step.curvature) / largestPieceTurn) + 1;
        for (int i = 0; i < parts; ++i) {
            const auto part = [&](const Taper& whole) {
                return Taper{whole.at(double(i) / parts), whole.at(double(i + 1) / parts)};
            };
            const auto verge = [&](const Side& side) {
                Verge result = side.verge;
                result.runOffWidth =
                    part({result.runOffWidth.at(span.start), result.runOffWidth.at(span.end)});
                return result;
            };
            const TrackSection from = end();
            const Taper half{width_ / 2, width_ / 2};
            track_.pieces.push_back({track_.pieces.empty() ? 0 : track_.length(), step.length / parts,
                                     from.centre.x, from.centre.y, from.heading, step.curvature, half, half,
                                     part(height), part(slope), road_, verge(sides_[0]), verge(sides_[1])});
            extendBounds(span);
        }
    }

    TrackSection end() const
    {
        return track_.pieces.empty() ? TrackSection{}
                                     : track_.section(TrackPlace{int(track_.pieces.size()) - 1, 1});
    }

    void requireClosed(const ParamsSection& segments)
    {
        const double gap = std::hypot(end().centre.x, end().centre.y);
        const QString cause = QStringLiteral("the track ends %1 m from where it starts").arg(gap, 0, 'f', 1);
        if (gap > width_ / 2)
            segments.fail(cause + ", and a lap must close");
        if (gap > 1)
            track_.warnings.push_back({segments.file, linePlace(segments.line), cause, Severity::Warning});
    }

    /// TORCS measures a bend at the widest run-off of its step, and a straight at its end alone.
    void extendBounds(const Taper& span)
    {
        const int last = int(track_.pieces.size()) - 1;
        const TrackPiece& piece = track_.pieces.back();
        const bool straight = piece.curvature == 0;
        for (const Side& side : sides_) {
            const Taper& runOff = side.verge.runOffWidth;
            const double reach = width_ / 2 + side.verge.borderWidth +
                                 std::max(runOff.at(straight ? span.end : span.start), runOff.at(span.end));
            for (int quarter = straight ? 4 : 0; quarter <= 4; ++quarter) {
                const Vec3 outer =
                    track_.point(TrackPlace{last, quarter / 4.0, 0, &side == &sides_[0] ? reach : -reach});
                low_ = {std::min(low_.x, outer.x), std::min(low_.y, outer.y), std::min(low_.z, outer.z)};
            }
        }
    }

    /// Into TORCS's own frame, so that its recorded positions lie on our track.
    void moveToOrigin()
    {
        for (TrackPiece& piece : track_.pieces) {
            piece.x -= low_.x;
            piece.y -= low_.y;
            piece.height = {piece.height.start - low_.z, piece.height.end - low_.z};
        }
    }

    void readGrid()
    {
        const ParamsSection& grid = orEmpty(root_.find("Starting Grid"));
        const std::optional<QString> pole = grid.text("pole position side");
        track_.grid = {int(measure(grid, "rows", 0)), measure(grid, "distance to start", 0),
                       measure(grid, "distance between columns", 0),
                       measure(grid, "offset within a column", 0), pole ? (pole == "left" ? 1 : -1) : 0};
    }

    Track track_;
    ParamsSection root_;
    bool nested_ = true;
    double width_ = 0;
    double stepLength_ = 0;
    int road_ = 0;
    std::optional<double> grade_;
    Vec3 low_;
    std::array<Side, 2> sides_{Side{"Left"}, Side{"Right"}};
};

} // namespace

Track readTorcsTrack(const QString& file)
{
    return TorcsTrackReader(file).read();
}

Track readTrack(const QString& file)
{
    return file.endsWith(".xml", Qt::CaseInsensitive) ? readTorcsTrack(file) : readTumTrack(file);
}

bool looksLikeTorcsTrack(const QByteArray& head)
{
    const QByteArray text = decodeText(head);
    return text.contains("<params") &&
           (text.contains("trackdef") || text.contains("Main Track") || text.contains("default-surfaces"));
}

} // namespace simwright::racing
