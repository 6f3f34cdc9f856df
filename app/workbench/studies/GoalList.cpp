#include "app/workbench/studies/GoalList.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/studies/Widgets.h"
#include "app/workbench/style/Theme.h"

#include <QGridLayout>
#include <QToolButton>

namespace simwright {
namespace {

const QString metricKey = QStringLiteral("metric");

QString choiceText(const QString& choice)
{
    static const QHash<QString, QString> texts{{"min", GoalList::tr("Minimise")},
                                               {"max", GoalList::tr("Maximise")},
                                               {"mean", GoalList::tr("the mean")},
                                               {"worst", GoalList::tr("the worst seed")}};
    return texts.value(choice, choice);
}

} // namespace

GoalList::GoalList(Schema schema) : schema_(std::move(schema)), column_(new QVBoxLayout(this))
{
    column_->setContentsMargins(6, 0, 2, 0);
}

void GoalList::display(const QJsonArray& goals, const QStringList& metrics)
{
    if (std::exchange(metrics_, metrics) != metrics) {
        for (QComboBox* box : findChildren<QComboBox*>(metricKey)) {
            const QString typed = box->currentText();
            box->clear();
            box->addItems(metrics);
            box->setCurrentIndex(box->findText(typed));
            box->setEditText(typed);
        }
    }
    if (std::exchange(goals_, goals) != goals)
        rebuild();
}

void GoalList::add()
{
    QStringList unused = metrics_;
    for (const QJsonValue goal : std::as_const(goals_))
        unused.removeAll(goal[metricKey].toString());
    goals_.append(QJsonObject{{metricKey, unused.value(0)}});
    rebuild();
    emit edited(goals_);
    auto* box = findChildren<QComboBox*>(metricKey).last();
    box->setFocus();
    box->lineEdit()->selectAll();
}

void GoalList::rebuild()
{
    while (const QLayoutItem* item = column_->takeAt(0)) {
        // One of its buttons may be the caller.
        for (QWidget* part : item->widget()->findChildren<QWidget*>()) {
            part->disconnect(this);
            part->setObjectName({});
        }
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (qsizetype row = 0; row < goals_.size(); ++row) {
        auto* entry = new QWidget(this);
        auto* grid = new QGridLayout(entry);
        grid->setContentsMargins(0, 0, 0, 2);
        grid->setSpacing(3);
        auto* details = new QHBoxLayout;
        grid->addLayout(details, 1, 0);
        for (const Property& property : schema_) {
            QWidget* editor = named(editorOf(row, property), property.key);
            editor->setToolTip(plainTip(property.help));
            if (property.key == metricKey) {
                grid->addWidget(editor, 0, 0);
                continue;
            }
            if (property.type != PropertyType::Choice)
                details->addWidget(
                    new QLabel(property.key == "min" ? QStringLiteral("≥") : QStringLiteral("≤")));
            details->addWidget(editor, property.type == PropertyType::Choice ? 2 : 1);
        }
        auto* remove = named(new QToolButton, "remove");
        remove->setIcon(icon("remove"));
        remove->setAutoRaise(true);
        remove->setToolTip(tr("Remove"));
        grid->addWidget(remove, 0, 1);
        connect(remove, &QToolButton::clicked, this, [this, row] {
            goals_.removeAt(row);
            rebuild();
            emit edited(goals_);
        });
        column_->addWidget(entry);
        entry->show();
    }
}

QWidget* GoalList::editorOf(qsizetype row, const Property& property)
{
    const QString key = property.key;
    const QJsonValue value = goals_.at(row)[key];
    if (key == metricKey) {
        QComboBox* box = searchBox();
        box->addItems(metrics_);
        box->setCurrentIndex(box->findText(value.toString()));
        box->setEditText(value.toString());
        box->lineEdit()->setPlaceholderText(tr("metric"));
        const auto commit = [this, row, box] { set(row, metricKey, box->currentText().trimmed()); };
        connect(box->lineEdit(), &QLineEdit::textEdited, this, commit);
        connect(box->lineEdit(), &QLineEdit::editingFinished, this, commit);
        connect(box, &QComboBox::activated, this, commit);
        return box;
    }
    if (property.type == PropertyType::Choice) {
        QComboBox* box = listBox();
        for (const QString& choice : property.choices)
            box->addItem(choiceText(choice), choice);
        box->setCurrentIndex(box->findData(value.toString(property.defaultValue.toString())));
        connect(box, &QComboBox::activated, this,
                [this, row, key, box] { set(row, key, box->currentData().toString()); });
        return box;
    }
    auto* field = new QLineEdit(cellText(value));
    field->setPlaceholderText(tr("any"));
    connect(field, &QLineEdit::textEdited, this, [this, row, key](const QString& text) {
        set(row, key, text.trimmed().isEmpty() ? QJsonValue::Undefined : numberFromText(text));
    });
    return field;
}

void GoalList::set(qsizetype row, const QString& key, const QJsonValue& value)
{
    QJsonObject goal = goals_.at(row).toObject();
    goal.insert(key, value);
    goals_[row] = goal;
    emit edited(goals_);
}

} // namespace simwright
