#pragma once

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "warehouse/layout/Layout.h"

#include <simwright/Random.h>

namespace simwright::testing {

/// A warehouse scenario under edit.
struct Site {
    explicit Site(const QJsonObject& floor, const QJsonArray& objects = {});
    static Site painted(const QStringList& rows, const QJsonArray& objects = {});

    /// Throws InputError unless the scenario is valid.
    Settings world() const;
    warehouse::Layout layout() const;
    /// The floor as letters, with the shelves on it.
    QStringList rows() const;
    QString error() const;

    QJsonObject json;
};

QJsonObject robotAt(const QString& id, int row, int column);
QJsonObject blockAt(const QString& id, const QString& type, int row, int column, int rows = 1,
                    int columns = 1);
QJsonObject fleetOf(int count, const QString& placement = "parking");

/// From `low` to `high`, both included.
int wholeBetween(Random& random, int low, int high);
/// Each letter is drawn from `letters`.
QStringList randomRows(Random& random, const QString& letters, int longestSide);

} // namespace simwright::testing
