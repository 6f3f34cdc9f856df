#pragma once

#include "core/scenario/Scenario.h"

#include <map>

namespace simwright::study {

/// One setting, as `--set` takes it. A `*` in the name of a list item reaches every item that matches.
struct Assignment {
    QString path;
    QJsonValue value;
    /// The value is a percentage of what the scenario has there, or else of the property's default.
    bool isPercent = false;
};

/// One version of the scenario, which runs once for each seed.
struct Variant {
    /// One of the study's scenario files, as the study names it. Empty for its main one.
    QString scenario;
    std::vector<Assignment> assignments;
    /// What results show of it: column name to value.
    QJsonObject parameters;

    QJsonObject toJson() const;
    static Variant fromJson(const QJsonObject& json);
    /// Such as "rate=10, strategy=Relay".
    QString label() const;
};

/// An object of PATH: VALUE.
std::vector<Assignment> assignmentsOf(const QJsonObject& settings);

/// A parameter as users read it: text without quotes, anything else as JSON.
QString parameterText(const QJsonValue& value);

/// The paths that `pattern` stands for. Throws InputError if a `*` matches nothing.
QStringList matchingPaths(const QJsonObject& scenario, const QString& pattern);

/// What the scenario has at a path, or else the default. Throws InputError for an unknown path.
QJsonValue effectiveValue(const Scenario& scenario, const QString& path, const Registry& registry);

/// All that the scenario of any run is made from.
struct Scenarios {
    /// By Variant::scenario. The files that they name are absolute.
    std::map<QString, Scenario> bases;
    /// The study's "set", which every variant gets.
    QJsonObject fixed;
    /// What file paths in assignments start from.
    QString folder;

    /// Assignments apply from the general to the particular: an item, then its type, then its properties.
    /// Among equals they keep their order, after `fixed`. Throws InputError for an unknown path.
    Scenario build(const Variant& variant, const Registry& registry) const;

    QJsonObject toJson() const;
    static Scenarios fromJson(const QJsonObject& json);
};

} // namespace simwright::study
