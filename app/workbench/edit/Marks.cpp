#include "app/workbench/edit/Marks.h"

#include "app/workbench/style/Theme.h"
#include "core/registry/HostProperties.h"
#include "core/scenario/SensorRows.h"

#include <QSet>

namespace simwright {
namespace {

constexpr std::size_t mostMountsMarked = 200;
constexpr std::size_t mostCaptions = 60;
/// A longer reading would hide the scene, so it shows only while its sensor is selected.
constexpr qsizetype longestReading = 12;
constexpr double headingPx = 16;

/// Keeps captions from covering each other: the first to ask for a place gets it.
class CaptionSpace {
public:
    explicit CaptionSpace(const SceneView& view) : view_(view) {}

    void add(Shapes& overlay, const Vec3& point, const QString& text, const QColor& color)
    {
        const std::optional<QPointF> pixel = view_.project(point);
        if (!pixel || taken_.size() >= mostCaptions || !QRectF(view_.rect()).contains(*pixel))
            return;
        const QRectF place(*pixel,
                           QSizeF(view_.fontMetrics().size(Qt::TextSingleLine, text)) + QSizeF(10, 2));
        if (std::ranges::any_of(taken_, [&](const QRectF& other) { return other.intersects(place); }))
            return;
        taken_.push_back(place);
        overlay.push_back({Label{text}, {point}, toColor(color), {}, layers::captions});
    }

private:
    const SceneView& view_;
    std::vector<QRectF> taken_;
};

} // namespace

std::vector<const MountMark*> markedMounts(const Snapshot& snapshot)
{
    QSet<QString> solids;
    for (const Shape& shape : snapshot.shapes) {
        if (!shape.item.isEmpty() && std::holds_alternative<Geometry>(shape.figure))
            solids.insert(shape.item);
    }
    std::vector<const MountMark*> marked;
    for (const MountMark& mount : snapshot.mounts) {
        if (mount.name != worldMount && (mount.moves || !solids.contains(mount.item)))
            marked.push_back(&mount);
    }
    return marked;
}

void addDots(Shapes& overlay, const std::vector<Vec3>& points, const QColor& color, double sizePx)
{
    if (points.empty())
        return;
    overlay.push_back({Points{points, sizePx + 3}, {}, toColor(themeColors().canvas)});
    overlay.push_back({Points{points, sizePx}, {}, toColor(color)});
}

void addMarks(Shapes& overlay, const Snapshot& snapshot, const Selection& selection, const SceneView& view,
              bool nameMounts)
{
    const ThemeColors& colors = themeColors();
    std::vector<const MountMark*> mounts;
    if (snapshot.mounts.size() <= mostMountsMarked)
        mounts = markedMounts(snapshot);
    std::vector<Vec3> mountPoints;
    mountPoints.reserve(mounts.size());
    for (const MountMark* mount : mounts)
        mountPoints.push_back(mount->pose.position);
    addDots(overlay, mountPoints, colors.mount, nameMounts ? 11 : 6);

    CaptionSpace captions(view);
    Shapes labels;
    for (const bool selected : {true, false}) {
        const QColor color = selected ? colors.selection : colors.sensor;
        std::vector<Vec3> points;
        Lines headings{{}, 2};
        for (const SensorMark& sensor : snapshot.sensors) {
            if (selection.covers(sensor.item) != selected)
                continue;
            const Vec3& point = points.emplace_back(sensor.pose.position);
            headings.ends.insert(headings.ends.end(),
                                 {point, sensor.pose * Vec3{headingPx * view.metresPerPixel(point), 0, 0}});
            const bool showsReading =
                !sensor.reading.isEmpty() && (selected || sensor.reading.size() <= longestReading);
            // The sensors of a row stand too close for their names.
            const bool showsName = !showsReading || entryPath(sensor.item) == sensor.item ||
                                   selection.items().contains(sensor.item);
            const QString name = showsName ? sensor.id + (showsReading ? ": " : "") : QString();
            captions.add(labels, point, showsReading ? name + sensor.reading : name, color);
        }
        overlay.push_back({std::move(headings), {}, toColor(color)});
        addDots(overlay, points, color, selected ? 11 : 9);
    }
    for (const MountMark* mount : mounts) {
        if (nameMounts)
            captions.add(labels, mount->pose.position, mount->name, colors.mount);
    }
    std::ranges::move(labels, std::back_inserter(overlay));
}

} // namespace simwright
