#pragma once

#include "app/workbench/shell/MainWindow.h"
#include "app/workbench/studies/Studies.h"
#include "app/workbench/studies/StudyWindow.h"
#include "tests/support/Files.h"

class QDialog;
class QTableView;

namespace simwright::testing {

/// The main window with its studies, worked by mouse and keys.
class Desk {
public:
    Desk();

    Scratch folder;
    MainWindow main;
    Studies studies{main};
    StudyWindow& window = studies.window();
    Document& document = main.workspace().document;

    template <class Widget = QWidget>
    Widget* find(const QString& name) const
    {
        return window.findChild<Widget*>(name);
    }

    /// Opens the world of closed forms, with these settings.
    void openScenario(const QByteArray& world = {});
    /// Opens a study with these keys, of that scenario.
    void openStudy(const QByteArray& keys, const QByteArray& world = {});
    void settle() const;
    void run();
    void click(QWidget* widget) const;
    void type(QWidget* editor, const QString& text) const;
    QWidget* showPage(const QString& name) const;
    QTableView* showTable(const QString& name) const;
    /// The cells of the column whose title and figure are these.
    QStringList column(const QString& table, const QString& title) const;
    void clickRow(const QString& table, int row) const;
    /// Clicks the button with this text in a message of the study's window.
    void answerBanner(const QString& text) const;
    QString text(const QString& label) const;
    QJsonValue value(const QString& path) const;
    /// The digest of the run that was last opened, once it has ended.
    QString openedDigest();
    /// Handles the next modal dialog, which `handle` must close.
    void onNextDialog(const std::function<void(QDialog&)>& handle);
    void chooseFileNext(const QString& file);
};

void doubleClick(QWidget* widget, const QPoint& point);

} // namespace simwright::testing
