#include "tests/gui/studies/Desk.h"

#include "app/workbench/shell/Banners.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Path.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

namespace simwright::testing {
namespace {

constexpr int patienceMs = 120'000;

const Registry& freshStart()
{
    static const Registry registry({buildPath("lib/simwright/plugins"), buildPath("testplugins/formula")});
    qputenv("SIMWRIGHT_PLUGIN_PATH", buildPath("testplugins/formula").toUtf8());
    QSettings().clear();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    applyTheme(Theme::Light);
    return registry;
}

QString writeScenario(const Scratch& folder, const QByteArray& world)
{
    return folder.write("a.sim.json", R"({"duration_s": 1, "world": {"type": "formula")" +
                                          (world.isEmpty() ? world : ", " + world) + "}}");
}

} // namespace

Desk::Desk() : main(freshStart())
{
    main.show();
}

void Desk::openScenario(const QByteArray& world)
{
    main.openFiles({writeScenario(folder, world)});
    settle();
}

void Desk::openStudy(const QByteArray& keys, const QByteArray& world)
{
    writeScenario(folder, world);
    main.openFiles({folder.write("a.study.json", R"({"scenario": "a.sim.json", )" + keys + '}')});
    settle();
}

void Desk::settle() const
{
    QTest::qWait(10);
    if (!QTest::qWaitFor([this] { return window.isSettled(); }, patienceMs))
        qFatal("the study's window did not settle");
}

void Desk::run()
{
    find<QAction>("runStudy")->trigger();
    settle();
}

void Desk::click(QWidget* widget) const
{
    if (!widget || !widget->isVisible())
        qFatal("there is nothing to click");
    QTest::mouseClick(widget, Qt::LeftButton);
    QTest::qWait(10);
}

void Desk::type(QWidget* editor, const QString& text) const
{
    auto* field =
        qobject_cast<QLineEdit*>(editor) ? static_cast<QLineEdit*>(editor) : editor->findChild<QLineEdit*>();
    field->selectAll();
    QTest::keyClicks(field, text);
    emit field->editingFinished();
    while (QWidget* suggestions = QApplication::activePopupWidget())
        suggestions->close();
}

QWidget* Desk::showPage(const QString& name) const
{
    auto* tabs = find<QTabWidget>("resultTabs");
    tabs->setCurrentWidget(tabs->findChild<QWidget*>(name));
    QTest::qWait(10);
    return tabs->currentWidget();
}

QTableView* Desk::showTable(const QString& name) const
{
    return showPage(name)->findChild<QTableView*>();
}

QStringList Desk::column(const QString& table, const QString& title) const
{
    const QAbstractItemModel& model = *showTable(table)->model();
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column) {
        if (model.headerData(column, Qt::Horizontal, Qt::ToolTipRole) != plainTip(title))
            continue;
        for (int row = 0; row < model.rowCount(); ++row)
            cells.append(model.index(row, column).data().toString());
    }
    return cells;
}

void Desk::clickRow(const QString& table, int row) const
{
    QTableView* view = showTable(table);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                      view->visualRect(view->model()->index(row, 0)).center());
}

void Desk::answerBanner(const QString& text) const
{
    const QList<QPushButton*> buttons = window.banners().findChildren<QPushButton*>();
    const auto found = std::ranges::find_if(
        buttons, [&](const QPushButton* button) { return button->isVisible() && button->text() == text; });
    click(found == buttons.end() ? nullptr : *found);
    settle();
}

QString Desk::text(const QString& label) const
{
    return find<QLabel>(label)->text();
}

QJsonValue Desk::value(const QString& path) const
{
    return valueAt(document.json(), path);
}

QString Desk::openedDigest()
{
    MainWindow* opened = studies.runWindows().last();
    if (!opened ||
        !QTest::qWaitFor([&] { return opened->workspace().run.summary().has_value(); }, patienceMs))
        return QStringLiteral("no run has ended");
    return opened->workspace().run.summary()->digest;
}

void Desk::onNextDialog(const std::function<void(QDialog&)>& handle)
{
    auto* timer = new QTimer(&main);
    timer->callOnTimeout([timer, handle] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            timer->stop();
            handle(*dialog);
        }
    });
    timer->start(20);
}

void Desk::chooseFileNext(const QString& file)
{
    onNextDialog([file](QDialog& dialog) {
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
        dialog.accept();
    });
}

void doubleClick(QWidget* widget, const QPoint& point)
{
    QTest::mouseDClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                       widget->mapTo(widget->window(), point));
}

} // namespace simwright::testing
