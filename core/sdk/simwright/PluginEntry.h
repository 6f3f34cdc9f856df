#pragma once

#include <simwright/Plugin.h>

#include <QObject>
#include <QtPlugin>

namespace simwright {

/// The SDK's version. A host loads plugins of its own major version and no later minor one.
constexpr int sdkMajor = 1;
constexpr int sdkMinor = 0;

/// The root object of a plugin library. The CMake function `simwright_add_plugin` writes it.
class PluginEntry {
public:
    virtual ~PluginEntry() = default;
    virtual std::unique_ptr<Plugin> create() = 0;
};

} // namespace simwright

Q_DECLARE_INTERFACE(simwright::PluginEntry, "org.simwright.Plugin/1")
