#include "app/workbench/forms/ListDialogs.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/forms/PropertyForm.h"
#include "app/workbench/forms/RowsEditor.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Json.h"
#include "core/scenario/Path.h"
#include "core/scenario/Validation.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace simwright {
namespace {

/// Stays open, and says why, for as long as reading the editor throws InputError.
class ValueDialog final : public QDialog {
public:
    ValueDialog(const Property& property, QWidget* editor, QWidget* parent) : QDialog(parent)
    {
        setWindowTitle(property.title());
        resize(560, 400);
        message_->setObjectName("message");
        message_->setText(property.help);
        message_->setTextFormat(Qt::PlainText);
        message_->setWordWrap(true);
        auto* column = new QVBoxLayout(this);
        for (QWidget* widget : std::initializer_list<QWidget*>{editor, message_, buttons})
            column->addWidget(widget, widget == editor ? 1 : 0);
        editor->setFocus();
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    std::optional<QJsonValue> ask(std::function<QJsonValue()> read)
    {
        read_ = std::move(read);
        exec();
        return value_;
    }

    void accept() override
    {
        try {
            value_ = read_();
            QDialog::accept();
        } catch (const InputError& error) {
            say(error.problem().text(), true);
        }
    }

    // Escape is easily pressed once too often.
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape && hasChanges && hasChanges())
            say(tr("There are changes. OK keeps them, and Cancel drops them."), false);
        else if (!hasChanges || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) ||
                 qobject_cast<QPushButton*>(focusWidget()))
            QDialog::keyPressEvent(event);
    }

    void say(const QString& text, bool isError)
    {
        message_->setText(text);
        message_->setStyleSheet(isError ? "color: " + themeColors().error.name() : QString());
    }

    /// Set for an editor with cells, where Enter and Escape end the typing and not the dialog.
    std::function<bool()> hasChanges;

    QDialogButtonBox* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

private:
    QLabel* message_ = new QLabel;
    std::function<QJsonValue()> read_;
    std::optional<QJsonValue> value_;
};

} // namespace

std::optional<QJsonValue> askForRows(const Property& property, const QJsonArray& rows, QWidget* parent)
{
    const bool isPoints = property.type == PropertyType::Points;
    Schema columns = property.children;
    for (const char* axis : {"x", "y", "z"}) {
        if (isPoints)
            columns.push_back(prop::number(axis, 0, property.unit, {}));
    }
    TextRows texts;
    for (const QJsonValue row : rows) {
        texts.emplace_back();
        for (int column = 0; column < std::ssize(columns); ++column)
            texts.last().append(cellText(isPoints ? row[column] : row[columns[column].key]));
    }
    auto* editor = new RowsEditor(property.key, columns, texts);
    ValueDialog dialog(property, editor, parent);
    dialog.resize((editor->sizeHint() + QSize(24, 120))
                      .expandedTo({700, 0})
                      .boundedTo(dialog.screen()->availableSize() - QSize(40, 80)));
    QObject::connect(editor, &RowsEditor::noted, &dialog, [&](const QString& text, bool isError) {
        dialog.say(isError ? (text + '\n' + property.help).trimmed() : text, isError);
    });
    dialog.hasChanges = [editor] { return editor->isModified(); };
    return dialog.ask([&] {
        QJsonArray values = editor->values();
        for (qsizetype i = 0; isPoints && i < values.size(); ++i) {
            const QJsonValue point = values.at(i);
            values[i] = toJson({point["x"].toDouble(), point["y"].toDouble(), point["z"].toDouble()});
        }
        return values;
    });
}

std::optional<QJsonObject> askForSettings(const QString& title, const QString& help, const Schema& schema,
                                          QJsonObject values, QWidget* parent)
{
    auto* form = new PropertyForm;
    form->setSchema(schema);
    form->setValues({{values}});
    QObject::connect(form, &PropertyForm::edited, form, [&](const QString& key, const QJsonValue& value) {
        values = patched(values, {{key, value}});
        form->setValues({{values}});
    });
    QStringList lines{help};
    for (const Property& property : schema)
        lines.append(property.title() + ": " + property.help);
    ValueDialog dialog(prop::group("settings", schema, lines.join("\n\n")).labelled(title), form, parent);
    constexpr int width = 520;
    dialog.resize(width, dialog.heightForWidth(width));
    // A choice may bring up further settings.
    QObject::connect(
        form, &PropertyForm::edited, &dialog,
        [&dialog] {
            dialog.layout()->activate();
            dialog.resize(dialog.width(), std::max(dialog.height(), dialog.heightForWidth(dialog.width())));
        },
        Qt::QueuedConnection);
    const std::optional<QJsonValue> chosen = dialog.ask([&] {
        commitTyping();
        return values;
    });
    form->disconnect(form);
    return chosen ? std::optional(chosen->toObject()) : std::nullopt;
}

std::optional<QJsonValue> askForJson(const Property& property, const QJsonValue& value, QWidget* parent)
{
    auto* text = new QPlainTextEdit(QString::fromUtf8(formatJson(value)));
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    return ValueDialog(property, text, parent).ask([&] {
        QJsonValue parsed = parseJson(text->toPlainText().toUtf8(), {});
        if (const QString cause = whyInvalid(property, parsed); !cause.isEmpty())
            throw InputError({}, {}, cause);
        return parsed;
    });
}

} // namespace simwright
