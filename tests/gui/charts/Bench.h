#pragma once

#include "app/workbench/charts/Plot.h"
#include "app/workbench/model/Workspace.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QDialog>

namespace simwright::testing {

/// A workspace with two rangers: "front" on a cart that nears a wall unevenly, and "up", which sees nothing.
class Bench {
public:
    Bench();

    Workspace workspace;
    Scratch scratch;

    void edit(const Patch& patch);
    /// Waits until nothing is under way and the panels have caught up.
    void settle() const;
    void run();
    QJsonValue at(const QString& path) const;
    int undoSteps() { return workspace.document.undoStack().index(); }

    /// A synthetic log of the run's "front.range" in centimetres, 3 cm long, with `delay` added to its times.
    QString writeLog(const QString& name, double delay) const;
};

/// Shows a panel at the size of the dock.
void expose(QWidget& panel);

/// Throws if there is none.
template <class Widget>
Widget& child(const QObject& parent, const QString& name = {})
{
    if (auto* found = parent.findChild<Widget*>(name))
        return *found;
    throw std::out_of_range("there is no widget " + name.toStdString());
}

/// What a plot shows now.
const PlotContent& painted(Plot& plot);
/// Half way up the plot.
QPoint pixelAt(Plot& plot, double x);
void drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
          Qt::KeyboardModifiers modifiers = {});

/// Hands the next modal dialog to `use`, and rejects it if it is still open afterwards.
void onNextDialog(const std::function<void(QDialog&)>& use);
/// Answers the next file dialog.
void saveNextAs(const QString& file);

} // namespace simwright::testing
