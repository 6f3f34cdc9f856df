#pragma once

#include <simwright/World.h>

#include <QJsonObject>

namespace simwright {

/// An entry of the scenario's "charts".
struct ChartEntry {
    QString id;
    QString title;
    QStringList channels;
    QStringList rightAxis;
    QString x;
    ChartKind kind = ChartKind::Lines;
    /// It shows the selection, and enters the scenario only if the user keeps or changes it.
    bool isPassing = false;

    static ChartEntry fromJson(const QString& id, const QJsonValue& json);
    QJsonObject toJson() const;
};

} // namespace simwright
