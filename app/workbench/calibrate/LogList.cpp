#include "app/workbench/calibrate/LogList.h"

#include "app/workbench/forms/PropertyForm.h"
#include "app/workbench/style/FileDialogs.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Path.h"

#include <simwright/Units.h>

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTableWidget>

namespace simwright {
namespace {

enum Column { File, Distance, Check };

/// A proposal from a name such as "2-5.txt", "wall_2.5m.csv" or "250cm.log". Empty if it has no number.
QString distanceIn(const QString& file)
{
    static const QRegularExpression last("(\\d+(?:[-.,]\\d+)?) ?(mm|cm)?\\D*$");
    const QRegularExpressionMatch match = last.match(QFileInfo(file).completeBaseName());
    if (!match.hasMatch())
        return {};
    const double number = match.captured(1).replace('-', '.').replace(',', '.').toDouble();
    return QString::number(conversion(match.captured(2), "m").value_or(Conversion())(number));
}

} // namespace

LogList::LogList(Kind kind, const Registry& registry)
    : kind_(kind), registry_(registry), table_(new QTableWidget(0, 3)), form_(new PropertyForm)
{
    const bool isSingle = kind == Kind::Single;
    table_->setObjectName("logs");
    table_->setHorizontalHeaderLabels({tr("Log"), tr("True distance (m)"), tr("Check only")});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setSectionResizeMode(File, QHeaderView::Stretch);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->setColumnHidden(Distance, isSingle);
    table_->setColumnHidden(Check, isSingle);
    if (isSingle)
        table_->setFixedHeight(4 * fontMetrics().height());
    connect(table_, &QTableWidget::itemChanged, this, &LogList::changed);

    auto* add = new QPushButton(icon("log"), isSingle ? tr("Choose Log…") : tr("Add Logs…"));
    add->setObjectName("addLogs");
    connect(add, &QPushButton::clicked, this, &LogList::askFiles);
    auto* remove = new QPushButton(icon("remove"), tr("Remove"));
    connect(remove, &QPushButton::clicked, this, [this] {
        table_->removeRow(table_->currentRow() < 0 ? table_->rowCount() - 1 : table_->currentRow());
        emit changed();
    });
    connect(form_, &PropertyForm::edited, this, [this](const QString& path, const QJsonValue& value) {
        options_ = patched(options_, {{path, value}});
        form_->setValues({{options_}});
        emit changed();
    });
    auto* scroller = new QScrollArea;
    scroller->setWidget(form_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add);
    buttons->addWidget(remove);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_, 2);
    layout->addLayout(buttons);
    layout->addWidget(scroller, 1);
}

std::vector<calibration::KnownDistance> LogList::logs() const
{
    if (table_->rowCount() == 0)
        throw InputError({}, {}, tr("Add a log first."));
    std::vector<calibration::KnownDistance> list;
    for (int row = 0; row < table_->rowCount(); ++row) {
        bool isNumber = false;
        const double metres = table_->item(row, Distance)->text().replace(',', '.').toDouble(&isNumber);
        if (!isNumber && kind_ == Kind::AtDistances)
            throw InputError(table_->item(row, File)->text(), {}, tr("type its true distance, in metres"));
        list.push_back({metres,
                        {table_->item(row, File)->data(Qt::UserRole).toString(), {}, options_},
                        table_->item(row, Check)->checkState() == Qt::Checked});
    }
    return list;
}

void LogList::askFiles()
{
    const QString filter = tr("All files (*)");
    QStringList files = kind_ == Kind::Single ? QStringList(askFileToOpen(this, tr("Choose log"), filter))
                                              : askFilesToOpen(this, tr("Add logs"), filter);
    files.removeAll(QString());
    if (files.isEmpty())
        return;
    if (kind_ == Kind::Single)
        table_->setRowCount(0);
    std::ranges::stable_sort(files, {}, [](const QString& file) { return distanceIn(file).toDouble(); });
    for (const QString& file : files) {
        const int row = table_->rowCount();
        table_->insertRow(row);
        auto* name = new QTableWidgetItem(QFileInfo(file).fileName());
        name->setData(Qt::UserRole, file);
        name->setToolTip(plainTip(file));
        name->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        auto* check = new QTableWidgetItem;
        check->setFlags(name->flags() | Qt::ItemIsUserCheckable);
        check->setCheckState(Qt::Unchecked);
        table_->setItem(row, File, name);
        table_->setItem(row, Distance, new QTableWidgetItem(distanceIn(file)));
        table_->setItem(row, Check, check);
    }
    showOptions(files.first());
}

void LogList::showOptions(const QString& file)
{
    const PluginInfo* reader = nullptr;
    try {
        reader = readerFor({file}, registry_);
    } catch (const InputError&) {
        // The fit fails in the same way, and says why.
    }
    if (std::exchange(reader_, reader) == reader)
        return;
    Schema schema = reader ? reader->schema : Schema();
    // What a bare serial capture needs comes first.
    std::ranges::stable_partition(schema, [](const Property& option) {
        return QStringList{"value", "unit", "no_return"}.contains(option.key);
    });
    options_ = {};
    form_->setSchema(schema);
    form_->setValues({{options_}});
}

} // namespace simwright
