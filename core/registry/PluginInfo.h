#pragma once

#include <simwright/Plugin.h>
#include <simwright/Problem.h>
#include <simwright/World.h>

namespace simwright {

enum class PluginKind { Unknown, World, Sensor, Strategy, Log, Importer };

/// "world", "sensor" and so on, as in metadata.
QString kindName(PluginKind kind);
PluginKind kindNamed(const QString& name);

struct PluginInfo {
    QString file;
    PluginKind kind = PluginKind::Unknown;
    QString type;
    QString label;
    QString description;
    QString version;
    QString contract;
    /// Why it was not loaded. Empty for a usable plugin.
    QString refusal;

    std::shared_ptr<const Plugin> plugin;
    // What the plugin declares, completed with the host's own properties.
    Schema schema;
    std::vector<ItemType> objectTypes;
    std::vector<ItemType> commands;

    template <class Interface>
    const Interface& as() const
    {
        return static_cast<const Interface&>(*plugin);
    }

    /// Calls into the plugin, and names it in whatever goes wrong that is not the user's input.
    template <class Call>
    decltype(auto) guarded(Call call) const
    {
        try {
            return call();
        } catch (...) {
            rethrowNamed();
        }
    }

private:
    [[noreturn]] void rethrowNamed() const;
};

} // namespace simwright
