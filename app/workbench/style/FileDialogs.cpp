#include "app/workbench/style/FileDialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace simwright {
namespace {

QString lastFolder()
{
    return QSettings().value("lastFolder", QDir::currentPath()).toString();
}

QString noted(const QString& file)
{
    if (!file.isEmpty())
        QSettings().setValue("lastFolder", QFileInfo(file).absolutePath());
    return file;
}

} // namespace

QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter)
{
    return noted(QFileDialog::getOpenFileName(parent->window(), title, lastFolder(), filter));
}

QString askFileToSave(QWidget* parent, const QString& title, const QString& proposal, const QString& suffix)
{
    QFileDialog dialog(parent->window(), title, QDir(lastFolder()).absoluteFilePath(proposal), "*." + suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? noted(dialog.selectedFiles().value(0)) : QString();
}

} // namespace simwright
