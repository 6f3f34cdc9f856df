#pragma once

#include "app/workbench/edit/Handles.h"
#include "app/workbench/edit/Sketch.h"
#include "app/workbench/edit/Snapping.h"
#include "app/workbench/model/Workspace.h"

class QDropEvent;
class QKeyEvent;
class QMouseEvent;

namespace simwright {

/// Selection, handles, sensor drops and drawing tools, for both views.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(Workspace& workspace);

    /// A view offers it every mouse, key, leave and drag-and-drop event, with positions in the view's pixels,
    /// and moves its camera with those that it declines. It declines wheels, middle and right drags, and in
    /// 3D a plain left drag that starts on nothing movable.
    bool handle(QEvent* event, SceneView& view);

    /// Sensor and mount marks, paths, handles and sketches: lines, points, labels and flat meshes, drawn over
    /// the scene with no depth test.
    Shapes overlay(const SceneView& view) const;

    /// Starts collecting points for a tool. An empty one goes back to selecting.
    void setTool(std::optional<Tool> tool);
    QString toolId() const { return sketch_ ? sketch_->tool().id : QString(); }

    /// It is answering an event of a view, so what it selects is in sight.
    bool isHandling() const { return isHandling_; }

    Snapping snapping;

signals:
    void overlayChanged();
    void toolChanged();
    /// What a click or drag would do now.
    void hinted(const QString& text);
    void pointerMoved(const simwright::Vec3& point);
    /// `item` is what lies under the pointer, which may be one member of a selected row.
    void contextMenuRequested(const QPoint& globalPosition, const QString& item);
    void filesDropped(const QStringList& files);

private:
    struct Press {
        QPointF pixel;
        Qt::MouseButton button;
        bool additive = false;
        QString item;
        std::optional<Handle> handle;
        bool moved = false;
        /// Set on a control of a live run.
        std::optional<QJsonObject> command;
    };

    bool dispatch(QEvent* event, SceneView& view);
    bool press(const QMouseEvent& event, SceneView& view);
    bool move(const QMouseEvent& event, SceneView& view);
    bool release(const QMouseEvent& event, SceneView& view);
    bool key(const QKeyEvent& event);
    bool dragOver(QDropEvent& event, SceneView& view);
    void hover(const QPointF& pixel, SceneView& view);
    void click(const Press& pressed);
    void beginDrag();
    void cancel();
    void finishSketch();

    Workspace& workspace_;
    std::optional<Press> press_;
    std::optional<HandleDrag> drag_;
    std::optional<QRectF> band_;
    std::optional<Sketch> sketch_;
    /// The id of the sensor that is being dragged in from the palette.
    QString arriving_;
    bool isHandling_ = false;
};

} // namespace simwright
