#pragma once

#include "app/workbench/shell/MainWindow.h"
#include "app/workbench/shell/ViewArea.h"
#include "tests/support/Files.h"

#include <QDialog>

namespace simwright::testing {

/// Works the real window as a user does: by mouse and keys, at places in the world.
class Driver {
public:
    /// Opens a room of 8 by 6 m about the origin, with a crate, a cart that moves, and the sensors given as
    /// JSON.
    explicit Driver(const QByteArray& sensors = {});

    MainWindow window;
    Workspace& workspace = window.workspace();
    Scratch folder;

    template <class Widget>
    Widget* find(const QString& name) const
    {
        return window.findChild<Widget*>(name);
    }

    QJsonValue value(const QString& path) const;
    Vec3 vector(const QString& path) const { return vec3FromJson(value(path)); }
    /// The caption's reading of a sensor in the views.
    QString reading(const QString& id) const;
    int undoSteps() const { return workspace.document.undoStack().index(); }

    /// Waits until nothing is loading, running or waiting to be drawn.
    void settle() const;
    SceneView& view() { return window.views().currentView(); }
    QPoint pixelOf(const Vec3& point);
    void click(const Vec3& point, Qt::KeyboardModifiers modifiers = {});
    /// Leaves the button down.
    void beginDrag(const QPoint& from, const QPoint& to);
    void drag(const QPoint& from, const QPoint& to);
    void drag(const Vec3& from, const Vec3& to) { drag(pixelOf(from), pixelOf(to)); }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Clicks the toolbar button of the action with this object name, or else triggers it as its menu would.
    void activate(const QString& action);
    void clickPalette(const QString& label);
    /// Carries a sensor from the palette over the view, and drops it if asked.
    void carry(const QString& label, const Vec3& point, bool drop);
    void dropFile(const QString& file);
    /// Types into the inspector's field of a property, and presses Enter.
    void type(const QString& key, const QString& text, int element = 0);

    /// Handles the next modal dialog, which `handle` must close.
    void onNextDialog(const std::function<void(QDialog&)>& handle);
    void chooseFileNext(const QString& file);
};

} // namespace simwright::testing
