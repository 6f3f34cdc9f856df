#include "app/workbench/view2d/PlanLayer.h"

#include "app/workbench/edit/ItemEdits.h"
#include "app/workbench/style/Theme.h"

#include <QFileInfo>
#include <QPainter>

namespace simwright {
namespace {

/// How wide a plan of unknown scale starts out.
constexpr double guessedWidth = 20;

QString stampOf(const QString& file)
{
    return Resources::keyOf({file});
}

} // namespace

PlanLayer::PlanLayer(Workspace& workspace) : workspace_(workspace)
{
    connect(&workspace.document, &Document::changed, this, &PlanLayer::sync);
    connect(&workspace.document, &Document::replaced, this, [this] { loaded_.clear(); });
}

const PlanLayer::Loaded& PlanLayer::load(const QString& file)
{
    const auto [entry, isNew] = loaded_.try_emplace(stampOf(file));
    try {
        if (isNew)
            entry->second = std::make_shared<const Plan>(file);
    } catch (const InputError& error) {
        entry->second = error.problem();
    }
    return entry->second;
}

void PlanLayer::sync()
{
    placements_.clear();
    std::vector<Problem> problems;
    for (const Settings& entry : workspace_.document.entries(paths::plans)) {
        const Loaded& loaded = load(entry.text("file"));
        if (const auto* problem = std::get_if<Problem>(&loaded)) {
            problems.push_back(*problem);
            continue;
        }
        const Vec3 origin = entry.vector("position");
        const double scale = entry.number("scale");
        const QTransform toWorld = QTransform::fromTranslate(origin.x, origin.y)
                                       .rotate(entry.vector("rotation_deg").z)
                                       .scale(scale, scale);
        placements_.push_back({entry.path(), std::get<0>(loaded), toWorld, entry.number("opacity")});
    }
    workspace_.setProblemsOf(paths::plans, std::move(problems));
}

bool PlanLayer::add(const QString& file)
{
    const auto plan = std::make_shared<const Plan>(file);
    loaded_[stampOf(file)] = plan;
    const std::optional<double> stated = plan->lines().metresPerUnit;
    const double scale =
        stated.value_or(guessedWidth / std::max({plan->bounds().width(), plan->bounds().height(), 1e-3}));
    // A drawing with a unit keeps its coordinates, which a list of sensor positions may share.
    const QPointF origin = stated ? QPointF() : -plan->bounds().center() * scale;
    addItem(workspace_, paths::plans, "plan",
            {{"file", QFileInfo(file).absoluteFilePath()},
             {"scale", scale},
             {"position", toJson({origin.x(), origin.y(), 0})}});
    return stated.has_value();
}

Bounds PlanLayer::bounds(const std::function<bool(const QString&)>& wanted) const
{
    Bounds all;
    for (const Placement& placement : placements_) {
        const QRectF box = placement.toWorld.mapRect(placement.plan->bounds());
        if (wanted(placement.path))
            all.add(Bounds{{box.left(), box.top(), 0}, {box.right(), box.bottom(), 0}});
    }
    return all;
}

std::optional<Vec3> PlanLayer::cornerNear(const QPointF& point, double radius) const
{
    std::optional<Vec3> nearest;
    for (const Placement& placement : placements_) {
        for (const DxfDrawing::Stroke& stroke : placement.plan->lines().strokes) {
            const qsizetype step = stroke.isCurve ? stroke.points.size() - 1 : 1;
            for (qsizetype i = 0; i < stroke.points.size(); i += step) {
                const QPointF corner = placement.toWorld.map(stroke.points[i]);
                if (const double distance = QLineF(corner, point).length(); distance <= radius) {
                    radius = distance;
                    nearest = {corner.x(), corner.y(), 0};
                }
            }
        }
    }
    return nearest;
}

void PlanLayer::paint(QPainter& painter, const QTransform& toScreen, const Selection& selection) const
{
    for (const Placement& placement : placements_) {
        painter.save();
        painter.setOpacity(placement.opacity);
        painter.setTransform(placement.toWorld * toScreen);
        placement.plan->paint(painter);
        painter.restore();
        if (selection.covers(placement.path)) {
            painter.setPen(themeColors().selection);
            painter.setBrush(Qt::NoBrush);
            painter.drawPolygon((placement.toWorld * toScreen).map(QPolygonF(placement.plan->bounds())));
        }
    }
}

} // namespace simwright
