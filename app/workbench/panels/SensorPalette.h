#pragma once

#include "core/registry/Registry.h"

#include <QListWidget>

namespace simwright {

/// The sensor plugins and their presets, to drag into a view or to click and then place.
class SensorPalette : public QListWidget {
    Q_OBJECT

public:
    explicit SensorPalette(const Registry& registry, QWidget* parent = nullptr);

    /// The current entry: see PaletteEntry.h. Empty if there is no sensor plugin.
    QString currentType() const;
    /// Makes current the type that a scenario's sensors have most often, if there are any.
    void preferCommonest(const QJsonArray& sensors);
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    QSize sizeHint() const override;

signals:
    void typeChosen(const QString& type);

protected:
    void startDrag(Qt::DropActions actions) override;

private:
    void fill(const Registry& registry);
};

} // namespace simwright
