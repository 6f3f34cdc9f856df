#pragma once

#include "app/workbench/model/Workspace.h"
#include "app/workbench/view2d/Plan.h"
#include "core/scene/Intersect.h"

namespace simwright {

/// The scenario's floor plans, loaded and placed in the world.
class PlanLayer : public QObject {
    Q_OBJECT

public:
    struct Placement {
        QString path;
        std::shared_ptr<const Plan> plan;
        QTransform toWorld;
        double opacity = 1;
    };

    explicit PlanLayer(Workspace& workspace);

    const std::vector<Placement>& placements() const { return placements_; }
    Bounds bounds(const std::function<bool(const QString&)>& wanted) const;
    std::optional<Vec3> cornerNear(const QPointF& point, double radius) const;
    void paint(QPainter& painter, const QTransform& toScreen, const Selection& selection) const;

    /// Adds a plan to the scenario and selects it. Returns whether the file gave its scale. Throws
    /// InputError.
    bool add(const QString& file);

private:
    using Loaded = std::variant<std::shared_ptr<const Plan>, Problem>;

    void sync();
    const Loaded& load(const QString& file);

    Workspace& workspace_;
    std::vector<Placement> placements_;
    /// By file and its date.
    std::map<QString, Loaded> loaded_;
};

} // namespace simwright
