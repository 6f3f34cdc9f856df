#include "tests/gui/charts/Bench.h"

#include "app/workbench/style/Theme.h"
#include "core/scenario/Path.h"
#include "tests/support/host/Host.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QLineEdit>
#include <QTimer>

namespace simwright::testing {

Bench::Bench() : workspace(builtinRegistry())
{
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    applyTheme(Theme::Light);
    const QJsonObject json = parseObject(R"({
        "format": 1, "name": "bench", "duration_s": 20,
        "world": {"type": "rig", "objects": [
            {"id": "wall", "type": "wall", "points": [[4, -2], [4, 2]], "height_m": 2},
            {"id": "cart", "type": "box", "position": [0, 0, 0.3], "size": [0.4, 0.4, 0.6], "motion": "waypoints",
             "waypoints": [[2, 0], [1.5, 0], [3, 0], [0.5, 0]], "speed_mps": 0.5, "face_path": false, "start_s": 2},
            {"id": "default", "type": "mount", "motion": "ride", "parent": "cart", "position": [0.3, 0, 0.7]}]},
        "sensors": [{"id": "front", "type": "ultrasonic", "mount": "default", "rate_hz": 20},
                    {"id": "up", "type": "ultrasonic", "mount": "default", "rotation_deg": [0, -90, 0]}]})");
    workspace.document.reset({json, "bench.sim.json", scratch.path()}, {});
    settle();
}

void Bench::edit(const Patch& patch)
{
    workspace.document.edit("Edit", patch);
    settle();
}

void Bench::settle() const
{
    QVERIFY(QTest::qWaitFor([this] { return workspace.isSettled(); }, 60'000));
    QApplication::processEvents();
    QApplication::processEvents();
}

void Bench::run()
{
    workspace.run.runTo();
    settle();
}

QJsonValue Bench::at(const QString& path) const
{
    return valueAt(workspace.document.json(), path);
}

QString Bench::writeLog(const QString& name, double delay) const
{
    const SignalPtr range = workspace.run.record()->store().signal("front.range");
    QByteArray text = "time_s,range (cm)\n";
    for (std::size_t i = 0; i < range->size(); ++i)
        text += QByteArray::number(toSeconds(range->time(i)) + delay, 'f', 3) + ',' +
                QByteArray::number(100 * range->value(i) + 3, 'f', 5) + '\n';
    return scratch.write(name, text);
}

void expose(QWidget& panel)
{
    panel.resize(1300, 260);
    panel.show();
    QVERIFY(QTest::qWaitForWindowExposed(&panel));
}

const PlotContent& painted(Plot& plot)
{
    QApplication::processEvents();
    plot.grab();
    return plot.shown();
}

QPoint pixelAt(Plot& plot, double x)
{
    painted(plot);
    return QPointF(plot.scale().toPixel({x, 0}).x(), plot.scale().area.center().y()).toPoint();
}

void drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&widget, button, modifiers, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, button, modifiers, to);
}

void onNextDialog(const std::function<void(QDialog&)>& use)
{
    QTimer::singleShot(10, [use] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog)
            return onNextDialog(use);
        use(*dialog);
        if (dialog->isVisible())
            dialog->reject();
    });
}

void saveNextAs(const QString& file)
{
    onNextDialog([file](QDialog& dialog) {
        child<QAbstractItemView>(dialog, "listView").clearSelection();
        child<QLineEdit>(dialog, "fileNameEdit").setText(file);
        dialog.accept();
    });
}

} // namespace simwright::testing
