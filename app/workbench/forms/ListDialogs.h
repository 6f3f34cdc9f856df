#pragma once

#include <simwright/Property.h>

#include <optional>

class QWidget;

// Modal editors for values too large for one line. Each returns nothing if it is cancelled.
namespace simwright {

/// For points and tables.
std::optional<QJsonValue> askForRows(const Property& property, const QJsonArray& rows, QWidget* parent);
/// A form for a whole schema, such as an importer's options. `values` are those that differ from the
/// defaults.
std::optional<QJsonObject> askForSettings(const QString& title, const QString& help, const Schema& schema,
                                          QJsonObject values, QWidget* parent);
std::optional<QJsonValue> askForJson(const Property& property, const QJsonValue& value, QWidget* parent);

} // namespace simwright
