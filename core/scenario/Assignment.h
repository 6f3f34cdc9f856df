#pragma once

#include "core/scenario/Scenario.h"

namespace simwright {

/// Text that a user typed for a property: JSON where that fits the property, else a string.
QJsonValue valueFromText(const QString& text, const Property* property);

/// The changes that set the "type" of the item at `path`, and drop the properties that the old type owned.
Patch retype(const QJsonObject& scenario, const QString& path, const QString& type, const Registry& registry);

/// Applies one PATH=VALUE of `--set`. File paths in it are relative to the working folder.
void assign(Scenario& scenario, const QString& assignment, const Registry& registry);

/// The same for a value in hand. A file path is relative to `folder`.
void assign(Scenario& scenario, const Change& change, const QString& folder, const Registry& registry);

/// KEY=VALUE texts of `--option` as an object, typed by `schema`.
QJsonObject optionsFromText(const QStringList& assignments, const Schema& schema);

} // namespace simwright
