#pragma once

#include <simwright/Property.h>

#include <optional>

class QWidget;

// Modal editors for values too large for one line. Each returns nothing if it is cancelled.
namespace simwright {

/// For points and tables.
std::optional<QJsonValue> askForRows(const Property& property, const QJsonArray& rows, QWidget* parent);
std::optional<QJsonValue> askForJson(const Property& property, const QJsonValue& value, QWidget* parent);

} // namespace simwright
