#pragma once

#include <simwright/Edit.h>

#include <QJsonArray>
#include <QJsonObject>

// Dotted paths into a scenario. A list item is named by its id, or by its index if it has none.
namespace simwright {

/// Undefined if there is nothing there.
QJsonValue valueAt(const QJsonObject& root, const QString& path);
/// Makes the objects on the way. A value with an "id" that ends a path starts a list if there is none.
QJsonObject patched(QJsonObject root, const Patch& patch);

/// -1 if there is no such item.
qsizetype indexOfItem(const QJsonArray& list, const QString& name);
QString itemName(const QJsonValue& item, qsizetype index);
QStringList itemNames(const QJsonArray& list);

QString parentPath(const QString& path);
QString lastKey(const QString& path);

bool isValidId(const QString& id);
/// Any text as a valid id.
QString toId(const QString& text);
/// `stem` with the lowest number from 1 that makes it new. A number at the end of `stem` is dropped first.
QString freshId(const QString& stem, const QStringList& taken);

} // namespace simwright
