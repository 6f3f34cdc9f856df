#include "app/workbench/compare/PairDialog.h"

#include "app/workbench/charts/Tools.h"
#include "app/workbench/forms/PropertyForm.h"
#include "core/analysis/Pairing.h"
#include "core/scenario/Path.h"
#include "core/scenario/ScenarioSchema.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace simwright {
namespace {

Schema pairSchema()
{
    Schema schema =
        findProperty(findProperty(ScenarioSchema::root(), paths::logs)->children, "pairs")->children;
    std::erase_if(schema, [](const Property& property) { return property.key == "id"; });
    for (Property& property : schema) {
        if (property.key == "real")
            property.label = QObject::tr("Real channel");
        else if (property.key == "sim")
            property.label = QObject::tr("Simulated channel");
    }
    return schema;
}

std::pair<QString, Notice::Tone> verdictOn(const QJsonObject& json, const SignalStore& real,
                                           const SignalStore& sim)
{
    const ChannelPair pair{.real = json["real"].toString(),
                           .sim = json["sim"].toString(),
                           .realUnit = json["real_unit"].toString()};
    try {
        std::vector<Problem> warnings;
        const QString unit = analysis::resolvePair(pair, real, sim, {}, warnings).unit;
        if (!warnings.empty())
            return {warnings.front().text(), Notice::Tone::Warning};
        return {unit.isEmpty() ? QObject::tr("Neither channel has a unit.")
                               : QObject::tr("Errors and the tolerance are in %1.").arg(unit),
                Notice::Tone::Hint};
    } catch (const InputError& error) {
        return {error.problem().text(), Notice::Tone::Error};
    }
}

} // namespace

std::optional<QJsonObject> askForPair(QJsonObject pair, const SignalStore& real, const SignalStore& sim,
                                      QWidget* parent)
{
    QDialog dialog(parent);
    dialog.setObjectName("pairDialog");
    dialog.setWindowTitle(QObject::tr("Pair channels"));
    dialog.resize(460, 240);
    auto* form = new PropertyForm;
    form->setSchema(pairSchema(), [&](const Property& property) {
        return property.key == "real" ? real.names() : property.key == "sim" ? sim.names() : QStringList();
    });
    auto* verdict = new Notice("pairVerdict");
    verdict->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(form, 1);
    layout->addWidget(verdict);
    layout->addWidget(buttons);

    const auto check = [&] {
        form->setValues({{pair, {}}});
        const auto [text, tone] = verdictOn(pair, real, sim);
        verdict->say(text, tone);
        buttons->button(QDialogButtonBox::Ok)->setEnabled(tone != Notice::Tone::Error);
    };
    const auto editing = QObject::connect(form, &PropertyForm::edited, &dialog,
                                          [&](const QString& path, const QJsonValue& value) {
                                              pair = patched(pair, {{path, value}});
                                              check();
                                          });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    check();
    const bool accepted = dialog.exec() == QDialog::Accepted;
    QObject::disconnect(editing);
    return accepted ? std::optional(pair) : std::nullopt;
}

} // namespace simwright
