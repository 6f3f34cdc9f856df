#pragma once

#include "core/registry/Registry.h"

namespace simwright {

// The lists and the group whose members depend on a "type".
namespace paths {
inline const QString world = QStringLiteral("world");
inline const QString objects = QStringLiteral("world.objects");
inline const QString sensors = QStringLiteral("sensors");
inline const QString strategies = QStringLiteral("strategies");
inline const QString commands = QStringLiteral("commands");
// Lists with fixed members.
inline const QString logs = QStringLiteral("logs");
inline const QString plans = QStringLiteral("plans");
inline const QString charts = QStringLiteral("charts");
} // namespace paths

/// The properties that apply at each place of one scenario. Its pointers last as long as the registry.
class ScenarioSchema {
public:
    ScenarioSchema(const Registry& registry, QJsonObject scenario);

    static const Schema& root();
    /// Null if the scenario's world is missing.
    const PluginInfo* world() const { return world_; }

    /// The members of `object`, which is the group or a row of the table `owner`. Null for an unknown type.
    const Schema* members(const Property& owner, const QString& ownerPath, const QJsonObject& object) const;
    const Schema* membersOfType(const QString& ownerPath, const QString& type) const;
    QString whyUnknown(const QString& ownerPath, const QString& type) const;
    /// What may be added to a typed list.
    std::vector<ItemType> types(const QString& ownerPath) const;
    static bool isTyped(const QString& ownerPath);

    struct Place {
        /// The declaration of the value, or of the list or JSON that holds it. Null at the root.
        const Property* property = nullptr;
        /// Set if the value is an object with known members.
        const Schema* members = nullptr;
        /// The path goes on inside the value of `property`: to a row, or an element.
        bool inside = false;
    };
    /// The path may end in a key that the file leaves out, or a new list item.
    /// Throws InputError, naming the nearest known key, if it is none of these.
    Place locate(const QString& path) const;

private:
    const Registry& registry_;
    QJsonObject scenario_;
    const PluginInfo* world_;
};

/// A path from a scenario, which may have been written on Windows, as an absolute one.
QString absoluteFile(const QString& file, const QString& folder);

QStringList keysOf(const Schema& schema);

} // namespace simwright
