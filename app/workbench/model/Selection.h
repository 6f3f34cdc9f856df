#pragma once

#include <QObject>
#include <QStringList>

namespace simwright {

/// The one selection of tree, views and inspector, as scenario paths such as "sensors.s1".
class Selection : public QObject {
    Q_OBJECT

public:
    const QStringList& items() const { return items_; }
    /// A member of a row counts as selected when its row is.
    bool covers(const QString& path) const;

    void set(const QStringList& items);
    void toggle(const QString& path);

signals:
    void changed();

private:
    QStringList items_;
};

} // namespace simwright
