#include "app/workbench/authoring/PluginDialogs.h"

#include "core/registry/Registry.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPluginLoader>
#include <QPushButton>

namespace simwright {
namespace {

class NewPluginDialog : public QDialog {
public:
    NewPluginDialog(const Registry& registry, QWidget* parent) : QDialog(parent), registry_(registry)
    {
        setWindowTitle(tr("New Plugin"));
        setMinimumWidth(520);
        for (const PluginTemplate& one : pluginTemplates())
            kind_->addItem(one.label, one.name);
        kind_->setCurrentIndex(kind_->findData(kindName(PluginKind::Sensor)));
        name_->setPlaceholderText(tr("What scenarios will call it, such as rain_gauge"));
        auto* browse = new QPushButton(tr("Browse…"));
        browse->setAutoDefault(false);
        auto* place = new QHBoxLayout;
        place->addWidget(parentFolder_);
        place->addWidget(browse);
        message_->setTextFormat(Qt::PlainText);
        message_->setWordWrap(true);
        message_->setMinimumHeight(2 * fontMetrics().lineSpacing());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* create = buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);

        auto* form = new QFormLayout(this);
        form->addRow(tr("Kind"), kind_);
        form->addRow(tr("Name"), name_);
        form->addRow(tr("Create in"), place);
        form->addRow(message_);
        form->addRow(buttons);
        create->setDefault(true);
        name_->setFocus();

        const auto describe = [this, create] {
            create->setEnabled(!name_->text().trimmed().isEmpty());
            message_->setText(create->isEnabled()
                                  ? tr("The project goes into %1.").arg(folder())
                                  : tr("It writes a CMake project with one source file and a test."));
        };
        describe();
        connect(name_, &QLineEdit::textChanged, this, describe);
        connect(parentFolder_, &QLineEdit::textChanged, this, describe);
        connect(browse, &QPushButton::clicked, this, [this] {
            if (const QString chosen =
                    QFileDialog::getExistingDirectory(this, tr("Create in"), parentFolder_->text());
                !chosen.isEmpty())
                parentFolder_->setText(chosen);
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] {
            try {
                write();
                accept();
            } catch (const InputError& error) {
                message_->setText(tr("Not created: %1.").arg(error.problem().text()));
            }
        });
    }

    const std::optional<PluginProject>& project() const { return project_; }

private:
    QString folder() const { return QDir(parentFolder_->text()).absoluteFilePath(name_->text().trimmed()); }

    void write()
    {
        const QString type = name_->text().trimmed();
        const QString link = Registry::userFolder() + '/' + type + ".so";
        if (QFile::exists(link) || std::ranges::count(registry_.all(), type, &PluginInfo::type) > 0)
            throw InputError({}, {}, tr("there is already a plugin '%1'").arg(type));
        project_ = writePluginProject(kind_->currentData().toString(), type, folder());
        // What is there can only be a link to a project that was never built, or is gone.
        QFile::remove(link);
        if (!QDir().mkpath(Registry::userFolder()) || !QFile::link(project_->library, link))
            QMessageBox::warning(this, windowTitle(),
                                 tr("Your plugin folder cannot be written. Put the project's build folder on "
                                    "SIMWRIGHT_PLUGIN_PATH."));
    }

    const Registry& registry_;
    QComboBox* kind_ = new QComboBox;
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* parentFolder_ = new QLineEdit(QDir::homePath());
    QLabel* message_ = new QLabel;
    std::optional<PluginProject> project_;
};

} // namespace

std::optional<PluginProject> askForNewPlugin(const Registry& registry, QWidget* parent)
{
    NewPluginDialog dialog(registry, parent);
    dialog.exec();
    return dialog.project();
}

bool askToDisable(const QString& file)
{
    const QJsonObject metadata = QPluginLoader(file).metaData().value("MetaData").toObject();
    QMessageBox question(QMessageBox::Warning, QObject::tr("A plugin crashed"),
                         QObject::tr("Simwright crashed in the %1 plugin '%2':\n%3\n\nIf you disable it, it "
                                     "stays off until it is rebuilt. "
                                     "Scenarios keep its settings, and any unsaved work is offered next.")
                             .arg(metadata["kind"].toString(), metadata["type"].toString(), file));
    question.setTextFormat(Qt::PlainText);
    QPushButton* disable = question.addButton(QObject::tr("Disable It"), QMessageBox::AcceptRole);
    question.addButton(QObject::tr("Load It Again"), QMessageBox::RejectRole);
    question.setDefaultButton(disable);
    question.exec();
    return question.clickedButton() == disable;
}

} // namespace simwright
