#pragma once

#include "core/scenario/Scenario.h"

#include <optional>

// What the editors need to know about the entries of a study's "axes".
namespace simwright {

/// The setting that an axis varies.
struct VariedSetting {
    /// For one number of a vector, that of a number. For a "type", a choice.
    Property property;
    /// What the scenario has there.
    QJsonValue value;

    bool isNumber() const;
    /// All that it can be. Empty if there is no such list.
    QJsonArray choices() const;
};

/// Throws InputError for an unknown path.
VariedSetting settingAt(const QString& path, const Scenario& scenario, const Registry& registry);
/// The paths that can be varied, as far as a list for choosing can hold them.
QStringList variablePaths(const Scenario& scenario, const Registry& registry);

/// The keys of an axis that give values about the present one.
QJsonObject proposedValues(const VariedSetting& setting);
/// A value a line. Numbers may also stand side by side.
QJsonArray valuesFromText(const QString& text, const VariedSetting& setting, bool isPercent);
/// Such as "3 values: 1, 2, 3". Throws InputError for an unsound axis.
QString valuesPreview(const QJsonObject& axis, const Scenario& scenario, const Registry& registry);

/// Of any axis, sound or not: its column's name, and its values in a few words.
QString axisName(const QJsonValue& axis);
QString axisSummary(const QJsonValue& axis);

} // namespace simwright
