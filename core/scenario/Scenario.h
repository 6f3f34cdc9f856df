#pragma once

#include "core/registry/Registry.h"

namespace simwright {

constexpr int scenarioFormat = 1;
inline const QString scenarioSuffix = QStringLiteral(".sim.json");

/// A scenario as written: no defaults filled in, and the settings of missing plugins kept.
struct Scenario {
    QJsonObject json;
    /// What messages call it: its file, or the file that it was imported from.
    QString source;
    /// What its relative paths start from. Absolute.
    QString folder;
};

/// Throws InputError if the file is not JSON, or is of a later format. It does not validate the settings.
Scenario loadScenario(const QString& file);
Scenario parseScenario(const QByteArray& utf8, const QString& source, const QString& folder);

/// The scenario with its file paths made relative to another folder, or absolute if that is empty.
Scenario rebased(const Scenario& scenario, const QString& folder, const Registry& registry);

/// Returns the scenario as it now stands in `file`.
Scenario saveScenario(const Scenario& scenario, const QString& file, const Registry& registry);

Scenario starterScenario(const QString& worldType, const Registry& registry);

} // namespace simwright
