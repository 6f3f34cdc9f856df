#pragma once

#include <simwright/Property.h>

#include <memory>

namespace simwright {

/// One object of this class lives for each loaded plugin. Runs call it from several threads, so keep no
/// state.
class Plugin {
public:
    virtual ~Plugin() = default;

    /// The settings of a world, sensor or strategy; the options of a log reader or importer.
    virtual Schema properties() const = 0;
};

/// How sure a reader or importer is that a file is its own. The surest one gets it.
enum class Confidence { No, Fallback, Likely, Certain };

} // namespace simwright

std::unique_ptr<simwright::Plugin> simwrightCreatePlugin();

/// Names the plugin's class. Write it once, outside any namespace.
#define SIMWRIGHT_PLUGIN(Class)                                                                              \
    std::unique_ptr<simwright::Plugin> simwrightCreatePlugin()                                               \
    {                                                                                                        \
        return std::make_unique<Class>();                                                                    \
    }
