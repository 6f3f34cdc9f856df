#pragma once

#include <QObject>
#include <QSet>
#include <QStringList>

namespace simwright {

/// The one selection of tree, views and inspector, as scenario paths such as "sensors.s1".
class Selection : public QObject {
    Q_OBJECT

public:
    /// What an edit acts on. A part of a crowd counts as its path.
    const QStringList& items() const { return items_; }
    /// As they were selected, parts included: see `partOf`.
    const QStringList& picks() const { return picks_; }
    /// A member of a row counts as selected when its row is, and a part when its path is.
    bool covers(const QString& item) const;

    void set(const QStringList& picks);
    void toggle(const QString& pick);

signals:
    void changed();

private:
    QStringList picks_;
    QStringList items_;
    /// Of the texts in `picks_`.
    QSet<QStringView> lookup_;
};

} // namespace simwright
