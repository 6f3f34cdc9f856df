#pragma once

#include "core/scenario/Scenario.h"

#include <simwright/Settings.h>

namespace simwright {

struct Validated {
    /// Usable whatever the problems: a bad value has its default, and an item of unknown type is left out.
    Settings settings;
    std::vector<Problem> problems;

    /// Throws the first error.
    const Settings& orThrow() const;
};

Validated validate(const Scenario& scenario, const Registry& registry);

/// For one object whose members are fixed, such as a reader's options. `origin` gives source and folder.
Validated validate(const QJsonObject& object, const Schema& schema, const Scenario& origin,
                   const QString& path);

/// Why a single value does not fit its property. Empty if it does.
QString whyInvalid(const Property& property, const QJsonValue& value);

} // namespace simwright
