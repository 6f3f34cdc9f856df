#include "app/workbench/forms/ListDialogs.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Assignment.h"
#include "core/scenario/Json.h"
#include "core/scenario/Validation.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

namespace simwright {
namespace {

/// Stays open, and says why, for as long as reading the editor throws InputError.
class ValueDialog final : public QDialog {
public:
    ValueDialog(const Property& property, QWidget* editor, QWidget* parent) : QDialog(parent)
    {
        setWindowTitle(property.title());
        resize(560, 400);
        message_->setText(property.help);
        message_->setTextFormat(Qt::PlainText);
        message_->setWordWrap(true);
        auto* column = new QVBoxLayout(this);
        for (QWidget* widget : std::initializer_list<QWidget*>{editor, message_, buttons})
            column->addWidget(widget);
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
            message_->setText(error.problem().text());
            message_->setStyleSheet("color: " + themeColors().error.name());
        }
    }

    QDialogButtonBox* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

private:
    QLabel* message_ = new QLabel;
    std::function<QJsonValue()> read_;
    std::optional<QJsonValue> value_;
};

QJsonObject readRow(const QTableWidget& table, int row, const Schema& columns)
{
    QJsonObject values;
    for (int column = 0; column < std::ssize(columns); ++column) {
        const Property& property = columns[column];
        const QString text = table.item(row, column) ? table.item(row, column)->text().trimmed() : QString();
        if (text.isEmpty())
            continue;
        const QJsonValue value =
            property.defaultValue.isDouble() ? numberFromText(text) : valueFromText(text, &property);
        if (const QString cause = whyInvalid(property, value); !cause.isEmpty())
            throw InputError({}, QObject::tr("Row %1, %2").arg(row + 1).arg(property.title()), cause);
        values[property.key] = value;
    }
    return values;
}

} // namespace

std::optional<QJsonValue> askForRows(const Property& property, const QJsonArray& rows, QWidget* parent)
{
    const bool isPoints = property.type == PropertyType::Points;
    Schema columns = property.children;
    for (const char* axis : {"x", "y", "z"}) {
        if (isPoints)
            columns.push_back(prop::number(axis, 0, property.unit, {}));
    }
    auto* table = new QTableWidget(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (int column = 0; column < table->columnCount(); ++column) {
        const Property& each = columns[column];
        auto* heading =
            new QTableWidgetItem(each.title() + (each.unit.isEmpty() ? "" : " (" + each.unit + ')'));
        heading->setToolTip(plainTip(each.help));
        table->setHorizontalHeaderItem(column, heading);
        for (int row = 0; row < rows.size(); ++row)
            table->setItem(
                row, column,
                new QTableWidgetItem(cellText(isPoints ? rows[row][column] : rows[row][each.key])));
    }

    ValueDialog dialog(property, table, parent);
    dialog.resize(std::max(dialog.width(), 100 * table->columnCount()), dialog.height());
    QObject::connect(
        dialog.buttons->addButton(QObject::tr("Add row"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
        table,
        [table] { table->insertRow(table->currentRow() < 0 ? table->rowCount() : table->currentRow() + 1); });
    QObject::connect(dialog.buttons->addButton(QObject::tr("Remove row"), QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, table, [table] { table->removeRow(table->currentRow()); });
    return dialog.ask([&] {
        QJsonArray result;
        for (int row = 0; row < table->rowCount(); ++row) {
            const QJsonObject values = readRow(*table, row, columns);
            if (!values.isEmpty())
                result.append(isPoints ? QJsonValue(toJson({values["x"].toDouble(), values["y"].toDouble(),
                                                            values["z"].toDouble()}))
                                       : values);
        }
        return result;
    });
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
