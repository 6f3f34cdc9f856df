#include "app/workbench/panels/SensorPalette.h"

#include "app/workbench/model/MimeTypes.h"
#include "app/workbench/style/Theme.h"

#include <QDrag>

namespace simwright {

SensorPalette::SensorPalette(const Registry& registry, QWidget* parent) : QListWidget(parent)
{
    setObjectName("sensorPalette");
    setDragDropMode(QAbstractItemView::DragOnly);
    setIconSize({20, 20});
    setSpacing(1);
    setStatusTip(tr("Drag a sensor into the view, or click it and then click its place."));
    for (const PluginInfo* plugin : registry.usable(PluginKind::Sensor)) {
        auto* item = new QListWidgetItem(icon("sensor"), plugin->label, this);
        item->setData(Qt::UserRole, plugin->type);
        item->setToolTip(plainTip(plugin->description));
    }
    sortItems();
    setCurrentRow(0);
    connect(this, &QListWidget::itemClicked, this, [this] { emit typeChosen(currentType()); });
}

QString SensorPalette::currentType() const
{
    return currentItem() ? currentItem()->data(Qt::UserRole).toString() : QString();
}

void SensorPalette::preferCommonest(const QJsonArray& sensors)
{
    QHash<QString, int> counts;
    for (const QJsonValue sensor : sensors)
        ++counts[sensor["type"].toString()];
    for (int row = 0; row < count(); ++row) {
        if (counts.value(item(row)->data(Qt::UserRole).toString()) > counts.value(currentType()))
            setCurrentRow(row);
    }
}

QMimeData* SensorPalette::mimeData(const QList<QListWidgetItem*>& items) const
{
    auto* data = new QMimeData;
    if (!items.isEmpty())
        data->setData(mime::sensorType, items.first()->data(Qt::UserRole).toString().toUtf8());
    return data;
}

QSize SensorPalette::sizeHint() const
{
    return {200, (sizeHintForRow(0) + 2) * std::clamp(count(), 3, 8) + 8};
}

void SensorPalette::startDrag(Qt::DropActions)
{
    // No picture follows the pointer: the view shows the sensor itself.
    auto* drag = new QDrag(this);
    drag->setMimeData(mimeData(selectedItems()));
    drag->exec(Qt::CopyAction);
}

} // namespace simwright
